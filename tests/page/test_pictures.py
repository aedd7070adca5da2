"""Pictures and the stand-alone page, as Chromium lays them out."""

import pytest

from tests.attnio.drawing.awkward import MARKUP, NAMES, awkward_graph, explained

# Labels that meet a label, a node or an edge, or that leave their picture.
COLLISIONS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const shown = (query) => [...svg.querySelectorAll(query)]
    .filter((part) => !part.closest("[display=none]"));
  const boxes = (query) => shown(query).map((part) => [part.textContent, part.getBBox()]);
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width
    && a.y < b.y + b.height && b.y < a.y + a.height;
  const labels = boxes("text"), circles = boxes("circle");
  const lines = shown(".edge .flow").map((line) => [line, line.getBBox()]);
  const crosses = (box, [line, around]) => meet(box, around) && [0, 0.25, 0.5, 0.75, 1].some(
    (share) => line.isPointInStroke({x: box.x + share * box.width, y: box.y + box.height / 2}));
  const {width, height} = svg.viewBox.baseVal;
  return labels.filter(([, box], place) =>
    [...labels.slice(place + 1), ...circles].some(([, other]) => meet(box, other))
    || lines.some((line) => crosses(box, line))
    || box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height
  ).map(([words]) => words);
})"""


@pytest.fixture(scope="module")
def io(tmp_path_factory):
    with awkward_graph(tmp_path_factory.mktemp("home")) as io:
        yield io


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_no_label_meets_anything_on_hubs_long_names_other_scripts_and_three_hops(io, tab):
    starts = ["Zorvex", "Town 3", NAMES, *NAMES]
    seen = [explained(io, start, max_hops=3, k=60) for start in starts]
    hub = {"expand": [seen[0].starts[0].id] * 2}
    pictures = [explained(io, "Zorvex", picture=hub).picture]
    pictures += [each.svg(flow) for each in seen for flow in ("out", "in")]
    tab.set_content("".join(pictures))

    assert tab.locator(".column[data-step='3'] .edge").count() > 100
    assert set(tab.evaluate(COLLISIONS)) == set()
    tab.add_style_tag(content="text { font-size: 30px }")
    assert tab.evaluate(COLLISIONS)


def test_the_page_stands_alone_in_light_and_dark_and_at_phone_width(io, tab, tmp_path):
    seen = io.explain(f"Is {MARKUP} a name?", start=MARKUP, why_not=MARKUP + "?")
    file, events = tmp_path / "seen.html", []
    file.write_text(seen.html(), encoding="utf-8")
    tab.on("request", lambda request: events.append(request.url))
    tab.on("console", lambda message: events.append(message.text))
    tab.set_viewport_size({"width": 375, "height": 700})
    tab.goto(file.as_uri())

    assert events == [file.as_uri()]
    assert tab.locator("img, script, [id]").count() == 0
    assert tab.locator("dd").inner_text() == f"Is {MARKUP} a name?"
    assert tab.locator("svg.attention").count() == 2 + seen.heads
    rows = len(seen.paths) + sum(len(step.edges) for step in seen.steps)
    assert tab.locator("tbody tr").count() == rows
    assert tab.evaluate("document.documentElement.scrollWidth") == 375
    for scheme, dark in (("light", False), ("dark", True)):
        tab.emulate_media(color_scheme=scheme)
        fill = tab.locator(".background").first.evaluate("part => getComputedStyle(part).fill")
        assert (int(fill[4:].split(",")[0]) < 128) == dark
