import json

from playwright.sync_api import expect

from tests.page.curating import (
    HOSTILE,
    assert_fits_a_phone,
    button,
    downloaded,
    facts_of,
    forgive,
    last_change,
    send,
)


def test_an_undo_shows_the_change_in_its_way(page, http, axe, faults):
    fact = {"head": "Kelpwick", "relation": "sells", "tail": HOSTILE}
    added = http.post("/v1/facts", json=fact | {"who": "tester", "why": HOSTILE}).json()
    weighed = http.patch(f"/v1/facts/{added['facts'][0]}", json={"weight": 4}).json()
    page.goto("/#/history")
    page.get_by_label("Filter by entity").fill("Kelpwick")
    page.keyboard.press("Enter")
    expect(page.get_by_role("article")).to_have_count(2)

    first = page.get_by_role("article", name=f"Change {added['change']}", exact=True)
    expect(first).to_contain_text("tester")
    expect(first.locator("blockquote")).to_have_text(HOSTILE)
    expect(first.get_by_role("cell")).to_contain_text(["Kelpwick | sells", "absent", "live"])
    button(first, f"Undo change {added['change']}").click()
    expect(first.get_by_role("alert")).to_contain_text(f"change {weighed['change']} is in the way")
    expect(first.get_by_role("article")).to_contain_text("weight 4")
    forgive(faults, 409)
    axe(page)
    assert_fits_a_phone(page)

    button(first, f"Undo change {weighed['change']}").click()
    expect(page.get_by_text("undone by #")).to_have_count(1)
    assert facts_of(http, "Kelpwick")[tuple(fact.values())]["weight"] == 1
    first.get_by_role("link", name="Kelpwick | sells").click()
    expect(page.get_by_text("Changes to Kelpwick | sells")).to_be_visible()
    button(first, f"Undo change {added['change']}").click()
    expect(page.get_by_text("undone by #")).to_have_count(2)
    assert last_change(http)["undoes"] == added["change"]


def test_changes_are_imported_after_a_dry_run_and_exported(page, http, tmp_path):
    file = tmp_path / "fixes.jsonl"
    file.write_text(
        json.dumps({"op": "add", "head": "Fernby", "relation": "near", "tail": "Oxlow"})
    )
    page.goto("/#/history")
    before = last_change(http)
    with page.expect_file_chooser() as chooser:
        button(page, "Import changes").click()
    chooser.value.set_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("add Fernby | near | Oxlow")
    assert last_change(http) == before
    send(page, "Apply")
    expect(page.get_by_role("article").first).to_contain_text("Add Fernby | near | Oxlow")

    lines = downloaded(page, "Export changes").read_text().splitlines()
    assert json.loads(lines[-1])["summary"] == "add Fernby | near | Oxlow"
