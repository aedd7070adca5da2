import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.replies.wording import relation_words, wording


@pytest.mark.parametrize(
    ("relation", "words"),
    [
        ("directed_by", "directed by"),
        ("hasSupplier", "has supplier"),
        ("dbpedia/genre", "genre"),
        ("Time zone(s)", "time zone"),
        ("ACTED_IN", "acted in"),
        ("is-a", "is a"),
        ("ExternalURL", "external url"),
        ("Arena/Stadium", "arena or stadium"),
        ("http://example.org/terms#birthPlace", "birth place"),
        ("감독", "감독"),
    ],
)
def test_relation_words(relation, words):
    assert relation_words(relation) == words


@pytest.mark.parametrize(
    ("relation", "predicate"),
    [
        ("painted_by", "was painted by"),
        ("owned_by", "is owned by"),
        ("located_in", "is located in"),
        ("ACTED_IN", "acted in"),
        ("reports_to", "reports to"),
        ("work_for", "works for"),
        ("sits_next_to", "sits next to"),
        ("treats", "treats"),
        ("hasSupplier", "has the supplier"),
        ("has_tags", "has the tag"),
        ("has_won", "has won"),
        ("IsA", "is a"),
        ("is_capital_of", "is the capital of"),
        ("instance_of", "is an instance of"),
        ("similarTo", "is similar to"),
        ("larger_than", "is larger than"),
        ("NotIsA", "is not a"),
        ("speaks_language", "speaks the language"),
        ("Prize Won", "won the prize"),
        ("Partially covered by", "is partially covered by"),
        ("Lighting by", "has lighting by"),
        ("numberOfPages", "has the number of pages"),
        ("감독", 'is linked by "감독" to'),
        ("dirigido_por", 'is linked by "dirigido_por" to'),
        ("P57", 'is linked by "P57" to'),
    ],
)
def test_predicates(relation, predicate):
    assert wording(relation).predicate == predicate


@pytest.mark.parametrize(
    ("relation", "noun", "active", "role"),
    [
        ("Place of birth", "place of birth", None, None),
        ("hasSupplier", "supplier", None, None),
        ("written_by", None, "wrote", None),
        ("built_by", None, "built", None),
        ("is_blocked_by", None, "blocks", None),
        ("capital_of", None, None, "capital"),
        ("PartOf", None, None, "part"),
        ("reports_to", None, None, None),
    ],
)
def test_other_forms(relation, noun, active, role):
    found = wording(relation)
    assert (found.noun, found.active, found.role) == (noun, active, role)


WORDS = "is has not can a the by of to in owned born works place next also part ( ) / _ - 1"


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.text(min_size=1) | st.lists(st.sampled_from(WORDS.split()), min_size=1).map(" ".join))
def test_every_name_gets_words_and_a_predicate(relation):
    assert relation_words(relation)
    assert wording(relation).predicate.strip() == wording(relation).predicate != ""


def test_sentences_import_nothing_heavy():
    code = "import sys, attnio.replies.sentences; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("relation", "predicate"),
    [
        ("repels", "repels"),
        ("encodes", "encodes"),
        ("outbid", "outbid"),
        ("sown_in", "was sown in"),
        ("transmittedBy", "is transmitted by"),
        ("EFFECTIVE_AGAINST", "is effective against"),
    ],
)
def test_verbs_and_adjectives_of_other_trades_are_not_taken_for_nouns(relation, predicate):
    assert wording(relation).predicate == predicate
