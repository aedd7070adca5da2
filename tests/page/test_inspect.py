"""The picture and its controls, against what the API says."""

import json
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.page.conversing import JAWS, ask, choose, from_api, ranked
from tests.page.curating import button, downloaded, load

OPEN = "Tell me about Jaws."


def shares(texts):
    return [float(text.strip("<%")) / 100 for text in texts]


def test_each_head_and_flow_sizes_the_picture_and_fills_the_table(page, http, axe):
    explanation = from_api(http, "explain", OPEN)
    step = explanation["steps"][0]
    edges = {(edge["fact"], edge["from"]["id"]): edge for edge in step["edges"]}
    ask(page, OPEN)
    choose(page, "Hop", "Start")
    expect(page.locator(".column:not(.later)")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".column:not(.later)")).to_have_count(2)

    for flow, head in (("out", 0), ("in", 0), ("in", 2), ("out", 3)):
        choose(page, "Flow", f"{flow.title()}-flow")
        choose(page, "Head", str(head))
        drawn = page.locator(".edge[data-step='1']").evaluate_all(
            """all => all.map((edge) => [edge.dataset.fact, edge.dataset.from,
                Number(edge.querySelector(".flow").getAttribute("stroke-width"))])"""
        )
        pairs = sorted((edges[f, e][f"{flow}_flow_heads"][head], width) for f, e, width in drawn)
        widths = [width for _, width in pairs]
        assert widths == sorted(widths)
        assert widths[0] < widths[-1]
        cells = page.locator(f"tr:has(.control) td:nth-child({2 if flow == 'out' else 3})")
        expected = pytest.approx([share for share, _ in pairs], abs=0.0051)
        assert sorted(shares(cells.all_inner_texts())) == expected
        expect(page.locator(f".legend .{flow}-flow")).to_be_visible()
        expect(page.locator(".legend")).to_contain_text(f"head {head}")

    reached = {entity["id"]: entity["attention_heads"] for entity in step["entities"]}
    node = page.locator(".node.top[data-step='1']")
    choose(page, "Head", "Each")
    expect(node).to_have_count(explanation["heads"])
    expected = pytest.approx(reached[node.first.get_attribute("data-entity")], abs=0.0051)
    assert shares(node.locator(".value").all_text_contents()) == expected
    axe(page)


def test_pointing_at_a_path_lights_its_facts_and_no_others(page, http):
    paths = from_api(http, "paths", OPEN)["paths"]
    ask(page, OPEN)
    for place, rank in ((".reply", 2), (".part", 3)):
        page.locator(f"{place} .path").nth(rank - 1).hover()
        lit = page.locator(".edge.lit").evaluate_all("all => all.map((e) => e.dataset.fact)")
        assert lit == [step["fact"] for step in paths[rank - 1]["steps"]]
    page.locator(".brand").hover()
    expect(page.locator(".lit")).to_have_count(0)

    page.locator(".edge.top .relation").first.click(force=True)
    expect(page.locator(".picked")).to_contain_text(paths[0]["steps"][0]["relation"])


def test_a_hub_shows_its_top_edges_and_opens_further(page, http):
    load(http, "hub", [("Vantrix", "sells", f"Gadget {number}") for number in range(60)])
    ask(page, "What does Vantrix sell?")
    edges, more = page.locator(".edge[data-step='1']"), page.locator(".more[data-step='1']")
    first = edges.count()
    expect(more.locator(".count")).to_have_text(f"{60 - first} more")
    more.locator(".count").click()
    expect(edges).to_have_count(first + 12)
    button(page, f"{48 - first} more from Vantrix").click()
    expect(edges).to_have_count(first + 24)
    button(page, "Fold the hubs").click()
    expect(edges).to_have_count(first)


def test_why_not_says_where_an_entity_was_lost_and_offers_the_way(page, http):
    ask(page, JAWS)
    page.get_by_label("Longest path").select_option("1")
    button(page, "Why not…").click()
    page.keyboard.type("Cincinnati")
    page.keyboard.press("Enter")
    lost = from_api(http, "explain", JAWS, why_not="Cincinnati", max_hops=1)["why_not"]
    expect(page.locator(".why-not")).to_contain_text(lost["text"])
    expect(page.locator(".why-not .badge")).to_have_text("Too far")
    button(page, "Allow 2 hops").click()
    expect(page.locator(".why-not .badge")).to_have_text("Out of the beam")
    button(page, "Start from Steven Spielberg").click()
    expect(page.locator(".why-not .path")).to_contain_text("Cincinnati")


def test_two_questions_stand_side_by_side_and_export_as_they_look(page, http, axe):
    ask(page, JAWS)
    button(page, "Compare").click()
    page.keyboard.press("Enter")
    expect(page.locator(".pane h2")).to_have_text([JAWS, OPEN])
    answers = [from_api(http, "paths", question)["paths"] for question in (JAWS, OPEN)]
    panes = page.locator(".pane").all()
    for pane, paths in zip(panes, answers, strict=True):
        expect(ranked(pane)).to_have_text([path["text"] for path in paths])
    left, right = (pane.bounding_box() for pane in panes)
    assert (left["y"], left["x"] + left["width"]) == (right["y"], right["x"])
    axe(page)

    data = json.loads(downloaded(page, "Export as JSON").read_text())
    assert [each["paths"] for each in data] == answers
    choose(page, "Head", "1")
    picture = ElementTree.parse(downloaded(page, "Export as SVG")).getroot()
    words = list(picture.itertext())
    assert {JAWS, OPEN, "Steven Spielberg"} <= set(words)
    assert sum(text.endswith("head 1") for text in words) == 2
    png = downloaded(page, "Export as PNG").read_bytes()
    size = tuple(2 * int(picture.get(side)) for side in ("width", "height"))
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", size)
