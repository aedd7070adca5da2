from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api.http.app import create_app
from attnio import Explanation, InvalidInputError
from attnio.drawing.labels import fitted, stated, width
from attnio.starter import STARTER
from tests.attnio.drawing.awkward import MARKUP, NAMES, awkward_graph, explained

JAWS = "Who directed Jaws?"
QUICK = settings(max_examples=25, deadline=None, derandomize=True)


@pytest.fixture(scope="module")
def io(tmp_path_factory):
    with awkward_graph(tmp_path_factory.mktemp("home")) as io:
        io.load(STARTER)
        yield io


def parts(svg, kind):
    root = fromstring(svg) if isinstance(svg, str) else svg
    return [each for each in root.iter() if kind in each.get("class", "").split()]


def text(group, kind):
    return parts(group, kind)[0].text


def drawn(svg):
    keys = ("data-step", "data-fact", "data-from")
    return {tuple(map(edge.get, keys)) for edge in parts(svg, "edge")}


def test_the_top_path_stands_out_and_an_arrow_tells_a_step_against_its_fact(io):
    for question, label, names in (
        (JAWS, "directed by →", ["Jaws", "Steven Spielberg"]),
        ("What did Steven Spielberg direct?", "← directed by", ["Steven Spielberg"]),
    ):
        svg = io.explain(question).svg()
        [edge] = [each for each in parts(svg, "edge") if each.get("class") == "edge top"]
        nodes = [each for each in parts(svg, "node") if each.get("class") == "node top"]
        assert text(edge, "relation") == label
        assert [text(node, "name") for node in nodes][: len(names)] == names


@QUICK
@given(
    start=st.lists(st.sampled_from([*NAMES, "Zorvex", "Town 3", "Jaws"]), min_size=1, max_size=4),
    hops=st.integers(1, 3),
    rows=st.sampled_from([1, 4, 12, 50]),
    k=st.sampled_from([1, 10, 100]),
)
def test_a_picture_is_bounded_connected_and_true_to_the_figures(io, start, hops, rows, k):
    seen = explained(io, start, max_hops=hops, k=k, picture={"rows": rows})
    root = fromstring(seen.picture)

    assert not [each for each in root.iter() if {"id", "style"} & set(each.attrib)]
    nodes = {(int(n.get("data-step")), n.get("data-entity")) for n in parts(root, "node")}
    assert {(str(n), s.fact, s.from_.id) for n, s in enumerate(seen.paths[0].steps, 1)} <= drawn(
        root
    )
    for column, step in zip(parts(root, "column")[1:], seen.steps, strict=False):
        listed = {(edge.fact, edge.from_.id, edge.to.id): edge for edge in step.edges}
        edges, sized = parts(column, "edge"), []
        assert 1 <= len(edges) <= rows
        for group in edges:
            key = fact, origin, end = tuple(group.get(f"data-{n}") for n in ("fact", "from", "to"))
            assert {(step.step - 1, origin), (step.step, end)} <= nodes
            if origin == end:
                continue  # Both directions of a loop have this key.
            walked = [
                (p.rank, p.steps[step.step - 1]) for p in seen.paths if p.steps[step.step - 1 :]
            ]
            ranks = [str(rank) for rank, s in walked if (s.fact, s.from_.id) == (fact, origin)]
            assert group.get("data-paths").split() == ranks
            widths = map(float, parts(group, "flow")[0].get("data-out").split())
            sized += zip([listed[key].out_flow, *listed[key].out_flow_heads], widths, strict=True)
        assert [size for _, size in sorted(sized)] == sorted(size for _, size in sized)


def test_a_tree_has_no_crossings(io):
    root = fromstring(explained(io, ["Zorvex", "Jaws"], k=40).svg(rows=40))
    circles = {(n.get("data-step"), n.get("data-entity")): n[1] for n in parts(root, "node")}
    ends = [
        tuple(
            float(circles[at].get("cy"))
            for at in (("0", e.get("data-from")), ("1", e.get("data-to")))
        )
        for e in parts(parts(root, "column")[1], "edge")
    ]
    assert len({origin for origin, _ in ends}) == 2
    assert all((a - c) * (b - d) >= 0 for (a, b), (c, d) in combinations(ends, 2))


def test_expanding_a_hub_only_adds_and_its_count_always_makes_up_its_degree(io):
    hub = explained(io, "Zorvex").starts[0].id
    before = set()
    for times in (0, 1, 5, 30):
        svg = explained(io, "Zorvex", max_edges=12, picture={"expand": [hub] * times}).picture
        shown = sum(step == "1" for step, _, _ in drawn(svg))
        [rest] = [g for g in parts(svg, "more") + parts(svg, "cut") if g.get("data-entity") == hub]
        assert shown + int(text(rest, "count").split()[0]) == 400
        assert before < drawn(svg) or rest.get("class") == "cut"
        assert shown == 12 + 12 * times or rest.get("class") == "cut"
        before = drawn(svg)
    assert text(rest, "count").endswith("not scored")


def test_a_view_is_the_default_picture_with_the_sizes_that_it_carries(io):
    seen = io.explain(JAWS)
    default, inward = fromstring(seen.svg()), fromstring(seen.svg("in", head=2))
    for plain, viewed in zip(parts(default, "edge"), parts(inward, "edge"), strict=True):
        [plain], [viewed] = parts(plain, "flow"), parts(viewed, "flow")
        assert viewed.get("stroke-width") == plain.get("data-in").split()[3]
        assert viewed.get("d") == plain.get("d")
    for root, hidden, shown in ((default, "in-flow", "out-flow"), (inward, "out-flow", "in-flow")):
        assert {part.get("display") for part in parts(root, hidden)} == {"none"}
        assert {part.get("display") for part in parts(root, shown)} == {None}


def test_the_path_that_why_not_finds_is_drawn_whatever_its_rank(io):
    last = explained(io, "Jaws", k=100).paths[-1].steps[-1].to
    seen = explained(io, "Jaws", k=1, max_edges=1, why_not=last.id)
    assert seen.why_not.rank > 1
    assert last.id in [node.get("data-entity") for node in parts(seen.svg(rows=2), "node")]


def test_every_result_draws_itself_in_a_notebook(io):
    for result in (io.paths(JAWS, k=3), io.respond(JAWS, k=3)):
        facts = {step.fact for path in result.paths for step in path.steps}
        assert {fact for _, fact, _ in drawn(result._repr_svg_())} == facts
    assert parts(io.explain(JAWS)._repr_svg_(), "inflowing")
    for nothing in (io.paths("Qwxz?"), io.explain("Qwxz?")):
        assert "names no known entity" in text(nothing._repr_svg_(), "empty")


def test_the_route_gives_the_picture_only_if_asked(io):
    client = create_app(io, loopback_host="127.0.0.1").test_client()
    body = {"dialogue": [{"role": "user", "text": JAWS}]}
    assert client.post("/v1/explain", json=body).json["svg"] is None
    answer = client.post("/v1/explain", json=body | {"picture": {}}).json
    assert answer["svg"] == Explanation.model_validate(answer).svg()
    for picture in ({"rows": 51}, {"expand": ["Jaws"]}, {"expand": ["0" * 16] * 31}):
        assert client.post("/v1/explain", json=body | {"picture": picture}).status_code == 422


@pytest.mark.parametrize("view", [{"flow": "up"}, {"head": 4}, {"head": -1}, {"rows": 0}])
def test_a_view_that_does_not_exist_is_refused(io, view):
    with pytest.raises(InvalidInputError, match=f"^{next(iter(view))}: "):
        io.explain(JAWS).svg(**view)


def test_markup_in_a_name_is_text(io):
    titles = [node[0].text for node in parts(explained(io, MARKUP).svg(), "node")]
    assert titles[0].startswith(MARKUP)


@settings(derandomize=True)
@given(
    st.text(st.characters() | st.sampled_from("\x00\x0b\ud800\uffff\u202eאa\u0301"), max_size=80)
)
def test_any_name_fits_its_room_and_is_allowed_in_xml(name):
    label = fitted(name, 13, 120)
    assert width(label, 13) <= 120.001
    words = (label + stated(name, name, True, name)).replace("]]>", "")
    assert fromstring(f"<a><![CDATA[{words}]]></a>".encode()).text == words
    assert "\u202e" not in words
    assert words.count("\u2068") == words.count("\u2069")
