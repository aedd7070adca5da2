import pytest
from playwright.sync_api import expect

from tests.page.curating import (
    HOSTILE,
    assert_fits_a_phone,
    button,
    facts_of,
    last_change,
    load,
)


@pytest.fixture(scope="module", autouse=True)
def _faulty(http):
    rows = [("Grumbold", "is", "fucking rude"), ("Grumbold", "says", f"fucking {HOSTILE}")]
    for name, films in (("Orsolya Vantongeren", "ABC"), ("Orsolya  Vantongeren.", "AB")):
        rows += [(f"Reel {film}", "directed_by", name) for film in films]
    load(http, "faulty", rows)
    yield
    http.delete("/v1/sources/faulty")


def review(page, kind):
    page.goto(f"/#/review?kind={kind}")
    item = page.get_by_role("region", name="Current item")
    item.wait_for(timeout=60_000)  # The graph is analysed first.
    return page.get_by_role("region", name="Queue").locator("li"), item


def test_offensive_facts_are_hidden_and_decided_from_the_keyboard(page, http, axe):
    items, item = review(page, "offensive")
    expect(items).to_have_count(2)
    page.keyboard.press("j")
    expect(items.last.get_by_role("button")).to_have_attribute("aria-current", "true")
    page.reload()
    expect(items.last.get_by_role("button")).to_have_attribute("aria-current", "true")
    page.keyboard.press("a")
    expect(page.locator("#toasts")).to_contain_text("Show the text")
    assert "fucking" not in page.content()

    page.keyboard.press("r")
    expect(items).to_have_count(1)
    page.keyboard.press("s")
    expect(item).to_contain_text("fucking")
    axe(page)
    page.keyboard.press("w")
    page.keyboard.type("a quotation\n")
    page.keyboard.press("a")
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert last_change(http)["why"] == "a quotation"
    assert [fact["status"] for fact in facts_of(http, "Grumbold").values()] == ["live"]

    for left in (1, 2):
        page.keyboard.press("u")
        expect(items).to_have_count(left)
        expect(page.locator("#toasts")).to_contain_text("Undone")
    assert {fact["status"] for fact in facts_of(http, "Grumbold").values()} == {"withheld"}


def test_the_curator_chooses_which_duplicate_stays(page, http, axe):
    items, item = review(page, "duplicate")
    items.filter(has_text="Vantongeren").click()
    expect(item.locator(".context")).to_contain_text("Reel C")
    axe(page)
    assert_fits_a_phone(page)
    page.keyboard.press("1")
    page.keyboard.press("a")
    expect(items.filter(has_text="Vantongeren")).to_have_count(0)
    [(_, _, director)] = facts_of(http, "Reel C")
    assert director.endswith(".")


def test_pasted_text_becomes_a_proposal_and_then_a_fact(page, http):
    page.goto("/#/review?kind=proposal")
    button(page, "Paste a text").click()
    page.set_default_timeout(60_000)
    sentence = "Zephyr Road was directed by Steven Spielberg."
    page.get_by_label("English text").fill(sentence)
    button(page, "Propose").click()
    page.locator("blockquote", has_text=sentence).wait_for()

    page.keyboard.press("o")
    expect(page.get_by_role("heading", name="Steven Spielberg")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert list(facts_of(http, "Zephyr Road")) == [
        ("Zephyr Road", "directed_by", "Steven Spielberg")
    ]
    button(page, "Undo verdict").click()
    expect(page.locator("blockquote")).to_have_text(sentence)
