"""Asking, and fixing the graph from a reply."""

import re

from playwright.sync_api import expect

from tests.page.conversing import JAWS, act_on_first_fact, ask, from_api, ranked, settled, tab_to
from tests.page.curating import HOSTILE, PHONE, button, facts_of, id_of, last_change, load

DIRECTED = ("Jaws", "directed_by", "Steven Spielberg")


def test_ask_inspect_hide_retract_see_the_new_answer_and_undo(page, http, axe):
    fact = facts_of(http, "Jaws")[DIRECTED]["id"]
    edge = page.locator(f".edge[data-fact='{fact}']")
    ask(page, JAWS)
    old = from_api(http, "respond", JAWS)
    expect(page.locator(".reply .text")).to_have_text(old["reply"]["text"])
    expect(page.locator(".reply .fact p")).to_have_text(" ".join(DIRECTED))
    expect(ranked(page)).to_have_text([path["text"] for path in old["paths"]])
    expect(edge.first).to_have_class("edge top")

    act_on_first_fact(page, "Hide")
    hidden = from_api(http, "explain", JAWS, without=[fact])
    expect(ranked(page)).to_have_text([path["text"] for path in hidden["paths"]])
    expect(page.locator(".gone s").first).to_have_text(old["paths"][0]["text"])
    expect(page.locator(".part .path").first).to_contain_text("↑")
    expect(edge).to_have_count(0)
    assert http.get("/v1/stats").json()["revision"] == old["revision"]
    axe(page)

    act_on_first_fact(page, "Retract")
    expect(page.locator(".before p")).to_have_text(old["reply"]["text"])
    assert DIRECTED not in facts_of(http, "Jaws")
    expect(page.locator(".after p")).to_have_text(from_api(http, "respond", JAWS)["reply"]["text"])
    expect(page.get_by_role("group", name="Hidden facts")).to_be_hidden()
    expect(button(page, "Undo")).to_be_focused()
    axe(page)

    page.keyboard.press("Enter")
    expect(page.locator(".reply > .text")).to_have_text(old["reply"]["text"])
    expect(edge.first).to_have_class("edge top")
    assert DIRECTED in facts_of(http, "Jaws")


def test_three_clicks_lead_from_a_wrong_fact_to_the_corrected_answer(page, http, axe):
    load(http, "wrong", [("Quorlat", "directed_by", "Bram Velk"), ("Ida Noss", "born_in", "Urm")])
    ask(page, "Who directed Quorlat?")

    act_on_first_fact(page, "Correct")
    page.keyboard.type("Ida No")
    match = page.get_by_role("option", name="Ida Noss")
    expect(match).to_be_visible()
    axe(page)
    match.click()
    button(page, "Save").click()

    expect(page.locator(".before")).to_contain_text("Bram Velk")
    expect(page.locator(".after")).to_contain_text("Ida Noss")
    [corrected] = facts_of(http, "Quorlat").values()
    assert corrected["tail"]["id"] == id_of(http, "Ida Noss")


def test_a_mention_is_marked_by_code_points_and_can_be_corrected(page):
    ask(page, "🦈🦈 Tell me about Jaws")
    expect(page.locator(".said .mention")).to_have_text(["Jaws"])

    page.locator(".said .mention").click()
    page.keyboard.type("Jurassic Park")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("checkbox", name="Jurassic Park")).to_be_checked()
    expect(dialog.locator(":checked")).to_have_count(1)
    button(dialog, "Answer again").click()
    expect(page.locator(".node[data-step='0'] .name").first).to_have_text("Jurassic Park")

    page.reload()
    expect(page.locator(".exchange")).to_contain_text("Starts from Jurassic Park")
    button(page, "Link from the text").click()
    expect(page.locator(".node[data-step='0'] .name").first).to_contain_text("Jaws")


def test_an_opener_starts_a_dialogue_and_the_next_turn_carries_it(page, http, axe):
    openers = http.get("/v1/openers").json()["openers"]
    expect(page.locator(".openers button")).to_have_text(openers)
    expect(button(page, "Compare")).to_be_hidden()
    axe(page)
    page.locator(".openers button").first.click()
    reply = page.locator(".reply .text").inner_text()

    with page.expect_request("**/v1/respond") as sent:
        ask(page, "What else?")
    said = [turn["text"] for turn in sent.value.post_data_json["dialogue"]]
    assert said == [openers[0], reply, "What else?"]
    button(page, "Inspect").click()
    expect(page.locator(".pane h2")).to_have_text(openers[0])

    page.get_by_role("link", name="New conversation").click()
    ask(page, "Qwzx?")
    expect(page.locator(".reply")).to_contain_text("No entity was linked")
    expect(page.locator(".pane")).to_contain_text("No path to draw")


def test_the_picture_does_not_wait_for_the_reply(page):
    held = []
    page.route("**/v1/respond", lambda route: held.append(route))
    page.get_by_label("Your message").fill(JAWS)
    page.keyboard.press("Enter")
    expect(page.locator("svg.attention")).to_be_visible()
    expect(page.locator(".exchange")).to_contain_text("Replying")


def test_a_draft_is_ranked_ahead_and_shows_nothing(page):
    with page.expect_response("**/v1/paths") as ranked_ahead:
        page.get_by_label("Your message").fill("Who directed Jaws")
    assert ranked_ahead.value.json()["entities"][0]["name"] == "Jaws"
    expect(page.locator(".exchange, .pane")).to_have_count(0)
    assert "Jaws" not in page.url


def test_a_path_is_marked_and_the_mark_taken_back(page, http):
    def marks():
        found = http.get("/v1/feedback").json()["marks"]
        return [mark["rating"] for mark in found if mark["dialogue"][-1]["text"] == question]

    question = "Who was it that directed Jaws?"
    ask(page, question)
    for rating in ("good", "bad"):
        button(page, f"Mark path 1 {rating}").click()
        expect(button(page, f"Mark path 1 {rating}")).to_have_attribute("aria-pressed", "true")
        assert marks() == [rating]
    button(page, "Undo").click()
    expect(button(page, "Mark path 1 bad")).to_have_attribute("aria-pressed", "false")
    assert marks() == []


def test_markup_in_a_name_a_relation_or_a_question_stays_text(page, http):
    load(http, "markup", [("Plimzor", "directed_by", HOSTILE), ("Plimzor", "<b>x</b>", "Urm")])
    ask(page, f"Who directed Plimzor? {HOSTILE}")
    expect(page.locator(".reply")).to_contain_text(HOSTILE)
    expect(page.locator("svg.attention")).to_contain_text(HOSTILE)
    expect(page.locator("table.flows")).to_contain_text("<b>x</b>")
    page.locator("table.flows").get_by_role("button", name=HOSTILE).first.click()
    expect(page.get_by_role("group", name="Hidden facts")).to_contain_text(HOSTILE)
    settled(page)
    assert page.locator("main img, main b").count() == 0


def test_a_phone_and_a_keyboard_alone_get_from_a_question_to_an_undone_fix(page, http, axe):
    def press(target):
        tab_to(page, target)
        page.keyboard.press("Enter")

    page.set_viewport_size(PHONE)
    ask(page, JAWS)
    press(button(page, "Attention"))
    tab_to(page, page.locator(".part .path").first)
    expect(page.locator(".node.lit .name")).to_have_text(["Jaws", "Steven Spielberg"])
    assert page.locator(".inspector").evaluate("e => e.scrollWidth - e.clientWidth") == 0
    axe(page)

    page.keyboard.press("Enter")
    press(page.locator(".part").get_by_role("button", name=re.compile("^Retract: ")))
    expect(button(page, "Undo")).to_be_focused()
    assert page.locator(".log").evaluate("e => e.scrollWidth - e.clientWidth") == 0
    assert last_change(http)["who"] == "page"
    page.keyboard.press("Enter")
    expect(page.locator(".reply > .text")).to_contain_text("Steven Spielberg")
