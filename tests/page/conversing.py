"""What the tests of the Converse view share."""

from playwright.sync_api import expect

from tests.page.curating import button

JAWS = "Who directed Jaws?"


def settled(page):
    expect(page.locator(".converse :is([aria-busy=true]:not(button), .loading)")).to_have_count(0)


def ask(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".said").last).to_have_text(text)
    settled(page)


def from_api(http, route, text, **fields):
    body = {"dialogue": [{"role": "user", "text": text}], **fields}
    return http.post(f"/v1/{route}", json=body).raise_for_status().json()


def choose(page, group, name):
    button(page.get_by_role("group", name=group, exact=True), name).click()


def act_on_first_fact(page, action):
    page.locator(".reply .fact").first.get_by_role("button", name=f"{action}: ").click()


def ranked(within):
    """The sentences of the inspector's ranking."""
    return within.locator(".part .path .grow")


def tab_to(page, target):
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("Tab never reaches it.")
