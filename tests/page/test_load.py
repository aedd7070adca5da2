import zipfile

from playwright.sync_api import expect

from api.http.bodies import MAX_UPLOAD
from tests.page.curating import HOSTILE, assert_fits_a_phone, button, downloaded, forgive, send

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "other.tsv"));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
WATCH = """() => {
  window.progress = [];
  const note = () => progress.push(...[...document.querySelectorAll("progress + p")].map(text));
  const text = (line) => line.textContent;
  new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
}"""


def sources(http):
    return http.get("/v1/stats").json()["sources"]


def choose(page, file):
    with page.expect_file_chooser() as chooser:
        page.locator(".drop").click()
    chooser.value.set_files(file)


def test_a_source_is_loaded_replaced_saved_and_unloaded(page, http, axe, faults, tmp_path):
    file, name = tmp_path / "mills.v2.csv", f"a/b? {HOSTILE}"
    file.write_text("".join(f"Mill {n},grinds,Spelt\n" for n in range(5)))
    page.goto("/#/load")
    choose(page, file)
    expect(page.get_by_label("Source", exact=True)).to_have_value("mills")
    page.get_by_label("Source", exact=True).fill(name)

    page.evaluate(WATCH)
    page.keyboard.press("Enter")
    expect(page.get_by_text("5 facts added")).to_be_visible()
    assert "Reading and storing" in page.evaluate("progress.at(-1)")
    assert sources(http)[name] == 5
    button(page, f"Replace {name}").click()
    axe(page)
    assert_fits_a_phone(page)

    page.evaluate(DROP, "Mill 0\tgrinds\tSpelt\n")
    button(page, "Load").click()
    expect(page.get_by_role("dialog")).to_contain_text("would retract 4 of its 5 facts")
    forgive(faults, 409)
    assert sources(http)[name] == 5
    send(page, "Replace anyway")
    expect(page.get_by_text("4 retracted")).to_be_visible()

    assert "Mill 0,grinds,Spelt" in downloaded(page, "Export the graph").read_text()
    assert zipfile.is_zipfile(downloaded(page, "Download a backup"))

    button(page, f"Unload {name}").click()
    send(page, "Unload")
    expect(button(page, f"Unload {name}")).to_have_count(0)
    assert name not in sources(http)


def test_a_bad_or_huge_file_says_what_is_wrong(page, http, faults, tmp_path):
    file, before = tmp_path / "bad.csv", sources(http)
    file.write_text("head,relation,tail\na,b,c\nd,e\n")
    page.goto("/#/load")
    choose(page, file)
    button(page, "Load").click()
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    forgive(faults, 422)

    with file.open("wb") as huge:
        huge.truncate(MAX_UPLOAD + 1)
    choose(page, file)
    button(page, "Load").click()
    expect(page.get_by_role("alert")).to_contain_text(f"over {MAX_UPLOAD >> 20} MiB")
    assert sources(http) == before
