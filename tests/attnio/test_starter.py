from collections import Counter

from attnio.replies.wording import wording
from attnio.starter import EXAMPLE, STARTER
from loaders.triples import TripleFile


def facts():
    return [(head.name, relation, tail.name) for head, relation, tail, _ in TripleFile(STARTER)]


def test_every_row_is_a_distinct_fact():
    assert len(set(facts())) == len(STARTER.read_bytes().splitlines()) - 1 > 400


def test_the_example_has_one_answer():
    found = [t for h, relation, t in facts() if h in EXAMPLE and relation == "directed_by"]
    assert found == ["Steven Spielberg"]


def test_it_has_hubs():
    degrees = Counter(tail for _, _, tail in facts())
    assert all(degrees[hub] >= 6 for hub in ("Science fiction", "United States", "kitchen"))


def test_every_relation_has_english_words():
    assert not [relation for _, relation, _ in facts() if '"' in wording(relation).predicate]
