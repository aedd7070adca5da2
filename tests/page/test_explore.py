import json
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.page.curating import (
    HOSTILE,
    assert_fits_a_phone,
    button,
    downloaded,
    facts_of,
    forgive,
    id_of,
    last_change,
    load,
    send,
)

LABELS = "all => all.map(label => label.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module", autouse=True)
def _port(http):
    rows = [(f"Skiff {n:03}", "moors_at", "Quayport", 200 - n) for n in range(120)]
    rows += [
        ("Quayport", f"trait_{n:02}", f"A long and wordy quality, {n} " * 3) for n in range(14)
    ]
    rows += [("Skiff 000", "built_by", HOSTILE), (HOSTILE, "works_in", "Yardley")]
    rows += [("Tugwell", "flag", "Plaid"), ("Tugwell", "is", "fucking slow")]
    rows += [("Barge Ada", "carries", "Gravel"), ("Ada (barge)", "carries", "Shingle")]
    load(http, "port", [(*row, 1)[:4] for row in rows])
    yield
    http.delete("/v1/sources/port")


def explore(page, http, name):
    page.goto(f"/#/explore?entity={id_of(http, name)}")
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    return page.locator("svg.graph"), page.get_by_role("region", name="Table")


def assert_no_overlap(graph):
    for a, b in combinations(graph.locator("text").evaluate_all(LABELS), 2):
        apart = max(a["left"] - b["right"], b["left"] - a["right"])
        assert max(apart, a["top"] - b["bottom"], b["top"] - a["bottom"]) >= 0


def test_a_hub_grows_from_a_search_and_the_url_restores_it(page, axe):
    page.goto("/#/explore")
    expect(page.get_by_role("link", name="Quayport").first).to_be_visible()
    axe(page)
    assert_fits_a_phone(page)
    page.keyboard.type("quayp")
    page.keyboard.press("Enter")

    graph = page.locator("svg.graph")
    expect(button(graph, "Quayport")).to_be_focused()
    button(graph, "3 more relations").click()
    expect(graph.locator(".link")).to_have_count(15)
    shown = graph.get_by_role("button", name="Skiff").count()
    button(graph, f"{120 - shown} more").click()
    expect(graph.get_by_role("button", name="Skiff")).to_have_count(shown + 10)

    skiff = button(graph, "Skiff 000")
    skiff.click()
    button(graph, HOSTILE).wait_for()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(button(graph, "Yardley")).to_be_in_viewport()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    assert page.locator("main img").count() == 0
    assert_no_overlap(graph)
    axe(page)
    assert_fits_a_phone(page)

    drawn = graph.locator("text").all_text_contents()
    page.reload()
    expect(graph.locator("text")).to_have_text(drawn)
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()

    picture = ElementTree.parse(downloaded(page, "Save as SVG"))
    assert [text.text for text in picture.findall(".//{*}text")] == drawn
    assert downloaded(page, "Save as PNG").read_bytes().startswith(b"\x89PNG")
    saved = json.loads(downloaded(page, "Save as JSON").read_text())
    # Another test may have left a fact on the hostile name.
    assert sum("port" in fact["sources"] for fact in saved["facts"]) == 14 + shown + 10 + 2


def test_facts_are_paged_and_filtered_and_paths_are_found(page, http):
    graph, table = explore(page, http, "Quayport")
    button(table, "All 120 facts").click()
    button(table, "Next").click()
    expect(table).to_contain_text("51–100 of 120")
    page.reload()
    expect(table.get_by_role("link", name="Skiff")).to_have_text(
        [f"Skiff {n:03}" for n in range(50, 100)]
    )
    page.get_by_label("Filter the facts").fill("iff 11")
    expect(table.get_by_role("link", name="Skiff")).to_have_count(10)

    page.get_by_label("Find paths to").fill("Yardley")
    page.keyboard.press("Enter")
    expect(table).to_contain_text("Path 1 · 3 steps")
    expect(graph.locator(".node text")).to_have_count(4)
    assert_no_overlap(graph)
    page.get_by_label("Longest path").select_option("2")
    expect(table).to_contain_text("No path joins them")


def test_every_edit_of_a_fact(page, http, axe):
    graph, table = explore(page, http, "Tugwell")
    plaid = table.get_by_role("row", name="Plaid")

    button(plaid, "Retract").click()
    send(page, "Retract", Reason="It was sold")
    expect(button(graph, "Plaid")).to_have_count(0)
    expect(button(plaid, "Restore")).to_be_focused()
    assert last_change(http)["why"] == "It was sold"
    button(page, "Undo").click()
    expect(button(graph, "Plaid")).to_be_visible()

    button(plaid, "Reweight from 1").click()
    send(page, "Reweight", Weight="2.5")
    expect(plaid).to_contain_text("port (1)")
    button(plaid, "Correct").click()
    axe(page)
    send(page, "Correct", Tail="Tartanland")
    button(plaid, "Restore").click()
    send(page, "Restore")

    flagged = table.get_by_role("row", name="Show offensive text")
    for verb in ("Retract", "Restore"):
        button(flagged, verb).click()
        assert "fucking" not in page.content()
        send(page, verb)
    button(table, "Allow").click()
    send(page, "Allow")
    button(table, "Add fact").click()
    send(page, "Add", Relation="tows", Tail="Dinghy Dot", Weight="3")
    expect(button(graph, "Dinghy Dot")).to_be_visible()
    assert {
        fact[1:]: (f["status"], f["weight"]) for fact, f in facts_of(http, "Tugwell").items()
    } == {
        ("flag", "Plaid"): ("live", 2.5),
        ("flag", "Tartanland"): ("live", 2.5),
        ("is", "fucking slow"): ("live", 1),
        ("tows", "Dinghy Dot"): ("live", 3),
    }

    button(table, "Word tows").click()
    send(page, "Save", The="pulls along")
    assert last_change(http)["summary"] == "word tows as pulls along"


def test_every_edit_of_an_entity(page, http):
    graph, table = explore(page, http, "Ada (barge)")
    button(table, "Merge").click()
    page.get_by_role("combobox", name="The entity that stays").fill("Barge Ada")
    page.get_by_role("option", name="Barge Ada").click()
    button(page, "Preview").click()
    expect(page.get_by_role("dialog")).to_contain_text("“Barge Ada” would gain 1 new one")
    assert len(facts_of(http, "Barge Ada")) == 1
    send(page, "Merge")
    expect(graph.locator(".node text")).to_have_text(["Barge Ada", "Gravel", "Shingle"])

    button(page, "New entity").click()
    send(page, "Create", Name="Wherry Wyn", Aliases="Wyn\nOld Wyn")
    expect(table).to_contain_text("No facts yet")
    button(table, "Label").click()
    send(page, "Save", Aliases="Wyn", Types="boat")
    button(table, "Rename").click()
    send(page, "Rename", Name="Wherry Wynne")
    expect(button(graph, "Wherry Wynne")).to_be_visible()
    entity = http.get(f"/v1/entities/{id_of(http, 'Wherry Wynne')}").json()
    assert (sorted(entity["aliases"]), entity["types"]) == (["Wherry Wyn", "Wyn"], ["boat"])


def test_an_unknown_entity_says_what_to_do(page, faults):
    page.goto("/#/explore?entity=0000000000000001")
    expect(page.get_by_role("link", name="See the overview")).to_be_visible()
    forgive(faults, 404)
