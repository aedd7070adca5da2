"""The page in a real Chromium, on a real server with the starter graph.

The server is shared, so a test undoes its edits, or makes them to entities of its own.
"""

import os
import shutil
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.process import running

TOKEN = "token-of-the-page-tests"
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FLAGS = ["--disable-gpu", "--disable-quic"]

expect.set_options(timeout=15_000)


def _give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        _give_up("The page's tests need Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def http(browser, tmp_path_factory):
    """A client of the server, with the token."""
    folder = tmp_path_factory.mktemp("page")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ATTNIO_")]:
            patch.delenv(name)
        patch.setenv("ATTNIO_TOKEN", TOKEN)
        patch.setenv("ATTNIO_HOME", str(folder / "home"))
        with running("demo", signal.SIGTERM, folder=folder) as (client, _):
            patch.undo()
            client.headers["Authorization"] = f"Bearer {TOKEN}"
            yield client


@pytest.fixture
def faults():
    """Console errors and outside requests. A test that provokes one takes it out of this list."""
    return []


@pytest.fixture
def new_page(browser, http, faults):
    """Opens a blank tab with nothing stored. It takes the options of `new_context`."""
    origin, contexts = str(http.base_url).rstrip("/"), []

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith(f"{origin}/"):
            faults.append(f"outside request: {request.url}")

    def check_message(message):
        if message.type == "error":
            faults.append(f"console: {message.text} at {message.location['url']}")

    def open_tab(**options):
        defaults = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(base_url=origin, **defaults | options))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(15_000)
        tab.on("request", check_request)
        tab.on("console", check_message)
        tab.on("pageerror", lambda error: faults.append(f"uncaught: {error}"))
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    """The page, opened by the link that has the token. `page.goto("/#/history")` keeps that."""
    tab = new_page()
    tab.goto(f"/#token={TOKEN}")
    return tab


@pytest.fixture
def axe():
    """`axe(page)` fails on a serious or critical finding, in light or in dark."""
    if not AXE.exists():
        _give_up("The accessibility checks need axe-core. Run `make node_modules`.")

    def check(tab):
        if not tab.evaluate("'axe' in window"):
            tab.evaluate(AXE.read_text())  # The page's policy would refuse a script tag.
        for scheme in ("dark", "light"):
            tab.emulate_media(color_scheme=scheme)
            expect(tab.locator("html")).to_have_attribute("data-theme", scheme)
            found = tab.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
            serious = [
                (scheme, violation["id"], node["html"], node["failureSummary"])
                for violation in found["violations"]
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
            assert serious == []

    return check
