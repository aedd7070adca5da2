"""The URL, the token, the theme, and what goes wrong."""

from playwright.sync_api import expect

from tests.page.conversing import JAWS, act_on_first_fact, ask, choose, ranked, settled
from tests.page.curating import button, forgive, last_change


def token_of(http):
    return http.headers["Authorization"].removeprefix("Bearer ")


def test_the_url_restores_the_view_and_holds_no_token(page, new_page, http):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    ask(page, JAWS)
    ask(page, "Who wrote the music & when? #token=1")
    button(page, "Inspect").click()
    act_on_first_fact(page, "Hide")
    settled(page)
    for group, name in (("Flow", "In-flow"), ("Head", "2"), ("Hop", "1")):
        choose(page, group, name)
    assert [url for url in [page.url, *requested] if token_of(http) in url] == []
    assert [url for url in requested if "Jaws" in url] == []

    other = new_page()
    other.goto(page.url)
    expect(other.locator(".reply .text")).to_have_text(
        page.locator(".reply .text").all_inner_texts()
    )
    expect(ranked(other)).to_have_text(ranked(page).all_inner_texts())
    for part in (".said", ".without button", ".toolbar [aria-pressed=true]", ".flows tr"):
        expect(other.locator(part)).to_have_text(page.locator(part).all_text_contents())
    assert other.url == page.url
    assert other.evaluate("sessionStorage.length") == 0
    while page.go_back() or page.url != "about:blank":
        assert token_of(http) not in page.url


def test_a_write_asks_for_the_token_until_it_is_right(new_page, http, faults):
    page = new_page()
    page.goto("/")
    ask(page, JAWS)
    revision = last_change(http)["id"]
    act_on_first_fact(page, "Retract")
    page.keyboard.press("Escape")
    expect(page.locator(".toast")).to_contain_text("Nothing was changed")

    act_on_first_fact(page, "Retract")
    page.get_by_label("Your name, for the history").fill("a curator")
    for token, title in (("wrong", "This needs the token"), (token_of(http), "was refused")):
        page.get_by_role("dialog", name=title).get_by_label("Token").fill(token)
        assert last_change(http)["id"] == revision
        page.keyboard.press("Enter")
    expect(page.locator(".compared")).to_be_visible()
    assert last_change(http)["who"] == "a curator"
    button(page, "Undo").click()
    expect(page.locator(".reply > .text")).to_contain_text("Steven Spielberg")
    forgive(faults, 401)


def test_a_server_that_is_down_is_reported_and_tried_again(page, faults):
    expect(page.locator(".openers")).to_be_visible()
    page.route("**/v1/*", lambda route: route.abort())
    ask(page, JAWS)
    expect(page.get_by_role("alert")).to_contain_text(["can't be reached"] * 2)
    page.unroute("**/v1/*")
    button(page.locator(".exchange"), "Try again").click()
    expect(page.locator(".reply .text")).to_contain_text("Steven Spielberg")
    expect(page.locator("svg.attention")).to_be_visible()
    faults[:] = [fault for fault in faults if "ERR_FAILED" not in fault]


def test_an_empty_graph_points_to_loading(new_page):
    page = new_page()
    nothing = {"entities": 0, "facts": 0, "revision": 0, "sources": {}}
    page.route("**/v1/stats", lambda route: route.fulfill(json=nothing))
    page.goto("/")
    page.get_by_role("link", name="Load a file").click()
    expect(page).to_have_title("Load · AttnIO")


def test_a_url_with_nonsense_in_it_still_opens(page, faults):
    page.goto(f"/#/converse?q={JAWS}&at=9&hop=7&head=99&flow=up&hops=0&half=x")
    expect(page.locator(".toolbar [aria-pressed=true]")).to_have_text(["All", "Out-flow", "Mean"])
    page.goto("/#/converse?q=Qwzx&head=all&more=nonsense&hide=0123456789abcdef")
    expect(page.locator(".inspector .failed")).to_contain_text("without")
    button(page, "an unknown fact").click()
    button(page, "Show the conversation").click()
    expect(page.locator(".reply")).to_be_visible()
    forgive(faults, 404)
    forgive(faults, 422)
    page.goto("/#/../nowhere")
    expect(page.locator(".openers")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/")

    def brightness():
        colour = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
        return int(colour[4:].split(",")[0])

    assert brightness() < 64
    button(page, "Switch to light").click()
    page.reload()
    expect(button(page, "Switch to dark")).to_be_visible()
    assert brightness() > 192


def test_the_policy_allows_nothing_inline_or_from_outside(http):
    for path in ("/", "/page/main.js"):
        rules = http.get(path).headers["Content-Security-Policy"].split("; ")
        assert "default-src 'none'" in rules
        assert {word for rule in rules for word in rule.split()[1:]} == {
            "'none'",
            "'self'",
            "blob:",
        }
