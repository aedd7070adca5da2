"""The shipped weights, on real stores."""

from itertools import pairwise

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.model.checkpoint import Model
from attnio.model.encoder import Encoder
from attnio.ranking import search
from attnio.ranking.ranker import Ranker
from attnio.registry import SHIPPED_FOLDER
from attnio.schema import Query, Turn
from attnio.starter import STARTER
from graph_store.errors import InvalidInputError
from graph_store.opening import open_store
from graph_store.records import Term, Triple
from loaders.triples import TripleFile

FACTS = [(t.head.name, t.relation, t.tail.name) for t in TripleFile(STARTER)]
NAMES = sorted({name for fact in FACTS for name in fact[::2]})


def query(*texts, **options):
    roles = ["user", "assistant"] * len(texts)
    turns = [Turn(role=role, text=text) for role, text in zip(roles, texts, strict=False)]
    return Query(dialogue=turns, **options)


def steps(path):
    return tuple((s.from_.name, "~" * s.reverse + s.relation, s.to.name) for s in path.steps)


def triples(*facts):
    return [Triple(Term(head, head), relation, Term(tail, tail)) for head, relation, tail in facts]


@pytest.fixture
def own(ranker, tmp_path):
    """The shipped weights on an empty store."""
    store = open_store(tmp_path)
    yield Ranker(store, ranker.model, ranker.encoder)
    store.close()


@pytest.mark.parametrize(
    ("texts", "answer"),
    [
        (["Who directed Jaws?"], ("Jaws", "directed_by", "Steven Spielberg")),
        (["when was toy story released"], ("Toy Story", "release_year", "1995")),
        (["Where was Spielberg born?"], ("Steven Spielberg", "Place of birth", "Cincinnati")),
        (["What is a bed used for?"], ("bed", "UsedFor", "sleeping")),
        (["I like Inception.", "Me too.", "Who directed it?"], ("Inception", "directed_by")),
        (["I like Inception.", "Me too.", "Who directed Jaws?"], ("Jaws", "directed_by")),
        (["Who directed Jaws? My sister and I can't agree."], ("Jaws", "directed_by")),
        (["I saw Inception and Psycho. Who directed Jaws?"], ("Jaws", "directed_by")),
    ],
)
def test_a_question_gets_its_fact(ranker, texts, answer):
    ranking = ranker.rank(query(*texts))
    [step] = steps(ranking.paths[0])
    assert step[: len(answer)] == answer
    assert ranking.answerable


@pytest.mark.parametrize("told", ["Jaws was directed by Steven Spielberg.", "Steven Spielberg."])
def test_a_pronoun_goes_on_from_an_earlier_turn(ranker, told):
    best = ranker.rank(query("Who directed Jaws?", told, "what else did he direct?")).paths[0]
    start, relation, end = steps(best)[-1]
    assert (start, relation) == ("Steven Spielberg", "~directed_by")
    assert end != "Jaws"


def test_what_no_fact_gives_is_unanswerable_but_has_paths(ranker):
    ranking = ranker.rank(query("What is Jaws's phone number?"))
    assert ranking.paths
    assert not ranking.answerable


def test_an_open_turn_spreads_attention_more_than_a_closed_one(ranker):
    closed, open_ = (ranker.rank(query(t)) for t in ("Who directed Jaws?", "I really like Jaws."))
    assert closed.spread < open_.spread


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(NAMES), min_size=1, max_size=3), st.integers(1, 3))
def test_attention_sums_to_one_at_each_step(ranker, names, hops):
    found = ranker.search(query(f"Tell me about {' and '.join(names)}.", max_hops=hops))
    assert found.flows[0].log_attention.exp().sum().item() == pytest.approx(1, abs=1e-4)
    resting = 0.0
    for before, flow in zip(found.flows, found.flows[1:], strict=False):
        outside = torch.ones(len(before.stop), dtype=bool).index_fill(0, flow.parent, False)
        resting += before.log_stopping.exp().sum() + before.log_going[outside].exp().sum()
        assert (resting + flow.log_attention.exp().sum()).item() == pytest.approx(1, abs=1e-4)


def test_with_no_beam_the_paths_are_every_walk_in_the_file(ranker, monkeypatch):
    monkeypatch.setattr(search, "BEAM", 10_000)
    monkeypatch.setattr(search, "FLOOR", 1e-40)
    edges = FACTS + [(tail, "~" + relation, head) for head, relation, tail in FACTS]
    first = [edge for edge in edges if edge[0] == "Peter Benchley"]
    walks = {(a,) for a in first} | {(a, b) for a in first for b in edges if b[0] == a[2]}
    paths = ranker.rank(query("Who is he?", start=["Peter Benchley"], k=100)).paths
    assert sorted(map(steps, paths)) == sorted(walks)
    assert sum(p.steps[0].out_flow for p in paths if len(p.steps) == 1) == pytest.approx(1, 1e-4)


def test_k_changes_no_probability(ranker):
    few, many = (ranker.rank(query("I like Jaws.", k=k)) for k in (3, 100))
    assert few.paths == many.paths[:3]
    assert few.spread == many.spread
    assert sum(path.probability for path in many.paths) <= 1


def test_a_relation_and_entities_that_training_never_saw_work_at_once(own):
    own.store.load(
        "firm",
        triples(
            ("Zorvex", "hasSupplier", "Quillon Metals"),
            ("Zorvex", "headquarters", "Tarnby"),
            ("Zorvex", "chief_executive", "Ilse Marrow"),
        ),
    )
    assert own.rank(query("Who supplies Zorvex?")).paths[0].steps[-1].to.name == "Quillon Metals"
    own.store.load("more", triples(("Zorvex", "audited_by", "Brandt and Oke")))
    assert own.rank(query("Who audits Zorvex?")).paths[0].steps[-1].to.name == "Brandt and Oke"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Which town does Priya Anand call home?", "Leeds"),
        ("How much does the Zorvex cost?", "$40"),
        ("Where does the designer of Zorvex live?", "Leeds"),
    ],
)
def test_people_s_own_words_find_the_relation_and_are_answerable(own, question, answer):
    facts = [("Priya Anand", "reports_to", "Tom Ode"), ("Priya Anand", "lives_in", "Leeds")]
    facts += [("Priya Anand", "designed", "Zorvex"), ("Tom Ode", "lives_in", "Porto")]
    facts += [("Zorvex", "price", "$40"), ("Zorvex", "colour", "teal")]
    own.store.load("firm", triples(*facts))
    ranking = own.rank(query(question))
    assert (ranking.paths[0].steps[-1].to.name, ranking.answerable) == (answer, True)


def test_everyday_talk_takes_over_from_film_talk(ranker):
    film_talk = ["Who directed Jaws?", "Jaws was directed by Steven Spielberg."]
    assert steps(ranker.rank(query(*film_talk, "I need a new bed.")).paths[0])[0][0] == "bed"


def test_a_question_about_two_entities_gets_a_path_that_joins_them(ranker):
    ranking = ranker.rank(query("What do Tom Hanks and Steven Spielberg have in common?"))
    first, second = steps(ranking.paths[0])
    assert {first[0], second[2]} == {"Tom Hanks", "Steven Spielberg"}
    assert ranking.answerable


def test_word_order_tells_the_direction(own):
    chain = ["Ann Vale", "Bo Reed", "Cy Holt"]
    own.store.load("staff", triples(*((a, "answers_to", b) for a, b in pairwise(chain))))
    asked = ["Who answers to Bo Reed?", "Who does Bo Reed answer to?"]
    assert [own.rank(query(text)).paths[0].steps[-1].to.name for text in asked] == chain[::2]


def test_a_misspelt_start_gets_a_suggestion(ranker):
    with pytest.raises(InvalidInputError, match="Did you mean 'Inception'"):
        ranker.rank(query("Who made it?", start=["Inseption"]))


def test_a_hub_is_marked_as_cut_and_keeps_its_edge_to_a_mention(own):
    films = [f"Picture {number}" for number in range(1_000, 1_300)]
    own.store.load("hub", triples(*((film, "has_genre", "Western") for film in films)))
    kept = {
        edge.target.name for edge in own.store.pull([own.store.named("Western")[0].id])[0].edges
    }
    hidden = min(set(films) - kept)
    found = own.search(query(f"Is {hidden} one?", start=["Western"], max_hops=1))
    assert hidden in {edge.target.name for block in found.layers[0].blocks for edge in block.edges}
    [cut] = own.rank(query("Any film?", start=["Western"], max_hops=1)).cuts
    assert (cut.name, cut.left_out) == ("Western", 200)


def test_sources_limit_the_facts_walked(own):
    own.store.load("one", triples(("Zorvex", "founded_by", "Ilse Marrow")))
    own.store.load(
        "two", triples(("Zorvex", "based_in", "Tarnby"), ("Quillon", "based_in", "Oslo"))
    )
    paths = own.rank(query("Who founded Zorvex?", sources=["two"])).paths
    assert {step.source for path in paths for step in path.steps} == {"two"}
    assert own.rank(query("Where is Quillon?", sources=["one"])).paths == []
    with pytest.raises(InvalidInputError, match="Loaded: one, two"):
        own.rank(query("Zorvex", sources=["three"]))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_ranks_as_the_cpu_does(ranker):
    encoder = Encoder(ranker.encoder.name, torch.device("cuda"))
    cuda = Ranker(ranker.store, Model.load(SHIPPED_FOLDER), encoder)
    asked = query("Who starred in Jaws?", k=5)
    expected = [path.probability for path in ranker.rank(asked).paths]
    assert [path.probability for path in cuda.rank(asked).paths] == pytest.approx(
        expected, abs=5e-3
    )
