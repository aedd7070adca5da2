from collections import Counter
from itertools import pairwise

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio import AttnIO, InvalidInputError
from attnio.starter import STARTER
from loaders.triples import TripleFile

JAWS = "Who directed Jaws?"
FACTS = [(t.head.name, t.relation, t.tail.name) for t in TripleFile(STARTER)]
NAMES = sorted({name for head, _, tail in FACTS for name in (head, tail)})
QUICK = settings(max_examples=8, deadline=None, derandomize=True)


@pytest.fixture(scope="module")
def io(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    rows = [f"Zorvex\tsupplies\tShop {number}" for number in range(130)]
    rows += [f"Shop {number}\tlocated_in\tTown {number}" for number in range(130)]
    (home / "shops.tsv").write_text("\n".join(rows))
    with AttnIO(home, db="") as io:
        io.load(STARTER)
        io.load(home / "shops.tsv")
        yield io


@QUICK
@given(name=st.sampled_from(NAMES), hops=st.integers(1, 3), most=st.sampled_from([1, 5, 1000]))
def test_the_attention_is_the_rankings_own_and_all_of_it_is_accounted_for(io, name, hops, most):
    asked = {"dialogue": f"Tell me about {name}.", "start": name, "max_hops": hops}
    seen = io.explain(**asked, max_edges=most)

    assert seen.paths == io.paths(**asked).paths
    assert sum(start.attention for start in seen.starts) == pytest.approx(1)
    first = seen.steps[0]
    assert sum(e.out_flow for e in first.edges) + first.left_out_flow == pytest.approx(1, abs=1e-4)
    reached = {start.id for start in seen.starts}
    for depth, step in enumerate(seen.steps):
        edges = {(edge.fact, edge.reverse): edge for edge in step.edges}
        assert len(edges) <= most + len(seen.paths) + sum(
            len(s.edges) for s in seen.steps[depth + 1 :]
        )
        assert step.left_out == sum(origin.scored for origin in step.origins) - len(edges)
        assert {edge.from_.id for edge in step.edges} <= reached
        reached = {entity.id for entity in step.entities}
        for walked in (path.steps[depth] for path in seen.paths if path.steps[depth:]):
            edge = edges[walked.fact, walked.reverse]
            assert edge.in_flow == pytest.approx(walked.in_flow)
            assert edge.out_flow >= walked.out_flow * 0.9999
        for edge in step.edges:
            assert sum(edge.out_flow_heads) / seen.heads == pytest.approx(edge.out_flow)
            links = [edge.in_flow_heads, *(link.in_flow_heads for link in edge.inflowing)]
            assert list(map(sum, zip(*links, strict=True))) == pytest.approx([1] * 4, abs=1e-5)
    for step, after in pairwise(seen.steps if most == 1000 else ()):
        going = sum(entity.attention - entity.stopped for entity in step.entities)
        moved = sum(edge.out_flow for edge in after.edges) + after.left_out_flow
        assert going == pytest.approx(moved + after.not_followed, abs=1e-4)


@QUICK
@given(st.data())
def test_without_gives_what_retracting_would_and_writes_nothing(io, data):
    question = data.draw(st.sampled_from([JAWS, "Who does Zorvex supply?", "I like Alien."]))
    before = io.explain(question)
    facts = sorted({edge.fact for step in before.steps for edge in step.edges})
    hidden = data.draw(st.lists(st.sampled_from(facts), min_size=1, max_size=12, unique=True))

    imagined = io.explain(question, without=hidden)
    assert io.explain(question) == before
    change = io.curation.apply([{"op": "retract", "fact": fact} for fact in hidden]).change
    real = io.explain(question)
    io.curation.undo(change)

    assert [p.text for p in imagined.paths] == [p.text for p in real.paths]
    chances = [[path.probability for path in each.paths] for each in (imagined, real)]
    assert chances[0] == pytest.approx(chances[1], rel=1e-3)
    assert imagined.cuts == real.cuts


def test_an_unknown_fact_cannot_be_hidden(io):
    with pytest.raises(InvalidInputError, match="without: No fact has the id"):
        io.explain(JAWS, without="0" * 16)
    with pytest.raises(InvalidInputError, match="16 hexadecimal digits"):
        io.explain(JAWS, without="abc")


def test_why_not_says_where_an_entity_was_lost(io):
    def lost(name, dialogue="Who does Zorvex supply?", **options):
        return io.explain(dialogue, why_not=name, **options).why_not

    seen = io.explain("Who does Zorvex supply?", max_edges=1000)
    scored = {edge.to.name for edge in seen.steps[0].edges}
    followed = {origin.name for origin in seen.steps[1].origins}
    cut = min({f"Shop {number}" for number in range(130)} - scored)
    dropped = min(scored - followed)

    assert lost("Xyzzy").reason == "not_in_graph"
    assert (lost(cut).reason, lost(cut).at.name) == ("cut_at_hub", "Zorvex")
    town = lost(dropped.replace("Shop", "Town"))
    assert (town.reason, town.at.name, len(town.route)) == ("out_of_beam", dropped, 2)
    assert "2 steps from Zorvex" in lost(town.name, max_hops=1).text
    assert lost("Jaws").reason == "too_far"
    unlinked = lost("Steven Spielberg", JAWS, start="Zorvex")
    assert (unlinked.reason, unlinked.at.name) == ("start_not_linked", "Jaws")
    assert lost("Christopher Nolan", "I like Science fiction", max_hops=1).reason == "too_far"
    assert "Steven Spielberg" in lost("Stephen Spielberg").text
    assert lost("Jaws", "Qwfp?").reason == "start_not_linked"

    paths = io.paths(JAWS, k=100).paths
    expected = next(path for path in paths if path.steps[-1].to.name == "John Williams")
    ranked = lost("John Williams", JAWS)
    assert (ranked.reason, ranked.path) == ("ranked", expected)
    assert ranked.behind == paths[: min(expected.rank - 1, 5)]


@QUICK
@given(st.lists(st.sampled_from(NAMES[::3]), min_size=2, max_size=2, unique=True))
def test_connections_are_the_shortest_simple_paths(io, ends):
    graph = networkx.MultiGraph((head, tail) for head, _, tail in FACTS)
    lengths = sorted(map(len, networkx.all_simple_edge_paths(graph, *ends, cutoff=4)))

    found = io.connections(*ends, max_hops=4, k=20)

    assert [len(path.facts) for path in found.paths] == lengths[:20]
    for path in found.paths:
        assert [path.entities[0].name, path.entities[-1].name] == ends
        for fact, pair in zip(path.facts, pairwise(path.entities), strict=True):
            assert Counter([fact.head, fact.tail]) == Counter(pair)


def test_every_opener_has_an_answer(io, tmp_path):
    openers = io.openers().openers
    assert len(set(openers)) == 4
    assert all(io.paths(opener).answerable for opener in openers)
    with AttnIO(tmp_path, db="") as empty:
        assert empty.openers().openers == []


@pytest.mark.parametrize("question", [JAWS, "Who is the director of Jaws?"])
def test_a_question_about_a_retracted_fact_is_not_answered_with_another(io, question):
    fact = io.paths(question).paths[0].steps[0].fact
    assert not io.explain(question, without=fact).answerable
    change = io.curation.retract(fact).change
    answerable = [io.paths(each).answerable for each in (question, "Who starred in Jaws?")]
    io.curation.undo(change)
    assert answerable == [False, True]
