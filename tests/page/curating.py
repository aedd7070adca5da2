"""What the tests of the curator's views share."""

from playwright.sync_api import expect

HOSTILE = "<img src=quay onerror=alert(2)>"
PHONE = {"width": 375, "height": 700}


def load(http, source, rows):
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    http.post(f"/v1/sources/{source}", content=text).raise_for_status()


def id_of(http, name):
    return http.get("/v1/entities", params={"q": name}).json()["entities"][0]["id"]


def facts_of(http, name):
    found = http.get(f"/v1/entities/{id_of(http, name)}/facts").json()["facts"]
    return {(f["head"]["name"], f["relation"], f["tail"]["name"]): f for f in found}


def last_change(http):
    return http.get("/v1/changes?limit=1").json()["changes"][0]


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def send(page, action, **fields):
    """Fill in the open dialog by the starts of its labels, and send it."""
    dialog = page.get_by_role("dialog")
    for label, text in fields.items():
        field = dialog.locator(".field", has=page.locator(f"> span:text-matches('^{label}')"))
        field.locator("input, textarea").fill(text)
    button(dialog, action).click()
    expect(dialog).to_have_count(0)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


def forgive(faults, status):
    """Chromium logs each refusal, and the test has provoked this one."""
    faults.remove(next(fault for fault in faults if f"status of {status}" in fault))


def assert_fits_a_phone(page):
    wide = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.locator("main").evaluate("main => main.scrollWidth - main.clientWidth") == 0
    page.set_viewport_size(wide)
