"""From Enter to a drawn graph, and to the reply, in Chromium.

    python -m benchmarks.page HOME [--key-ms 150]

HOME has a graph loaded. The questions are about its biggest hubs, and about some of their
neighbours. Each is asked once, in a new conversation, after one other question has warmed the
browser. The time runs in the page, from the key's event to the end of the frame that shows it.

By default a question is pasted and sent at once, which is the worst case. With --key-ms it is
typed, with that long after each key, and the page has the server read ahead meanwhile.
"""

import shutil
from pathlib import Path
from random import Random

import httpx
import numpy as np
import typer
from playwright.sync_api import Page, sync_playwright

from benchmarks.latency import server

WATCH = """() => {
  const pressed = new Promise((done) => {
    addEventListener("keydown", (event) => event.key === "Enter" && done(event.timeStamp), true);
  });
  const shown = (selector) => new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(async () => done(performance.now() - await pressed)));
    });
    observer.observe(document.body, {childList: true, subtree: true});
  });
  window.times = Promise.all([".pane, .failed", ".reply, .failed"].map(shown));
}"""
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll("svg.attention text")]
    .map((label) => label.getBoundingClientRect()).filter((box) => box.width);
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter((box, at) => boxes.slice(at + 1).some((other) => meet(box, other))).length;
}"""


def names(client: httpx.Client, hubs: int, others: int) -> dict[str, list[str]]:
    biggest = client.get("/v1/shape", params={"limit": hubs}, timeout=600).json()["hubs"]
    pages = [client.get(f"/v1/entities/{hub['id']}/facts").json()["facts"] for hub in biggest]
    near = {fact[end]["name"] for facts in pages for fact in facts for end in ("head", "tail")}
    ordinary = sorted(near - {hub["name"] for hub in biggest})
    print(f"The biggest hub is {biggest[0]['name']}, with {biggest[0]['facts']:,} facts.")
    return {
        "the biggest hub": [biggest[0]["name"]],
        "the next hubs": [hub["name"] for hub in biggest[1:]],
        "their neighbours": Random(0).sample(ordinary, min(others, len(ordinary))),
    }


def measure(page: Page, question: str, key_ms: int) -> tuple[float, float, int, int]:
    """The two times in ms, whether there is a picture, and how many of its labels overlap."""
    page.get_by_label("Your message").focus()
    page.evaluate(WATCH)
    if key_ms:
        page.keyboard.type(question, delay=key_ms)
    else:
        page.keyboard.insert_text(question)
    page.keyboard.press("Enter")
    drawn, replied = page.evaluate("window.times")
    if page.locator(".failed").count():
        raise RuntimeError(page.locator(".failed").first.inner_text())
    result = drawn, replied, page.locator("svg.attention").count(), page.evaluate(OVERLAPS)
    page.get_by_role("link", name="New conversation").click()
    page.locator(".openers").wait_for()
    return result


def main(home: Path, hubs: int = 20, others: int = 60, key_ms: int = 0) -> None:
    with server(home) as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        groups = names(client, hubs, others)
        page.goto(str(client.base_url))
        first = measure(page, page.locator(".openers button").first.inner_text(), key_ms)
        results = {"an opener, first of all": [first]} | {
            group: [measure(page, f"Tell me about {name}.", key_ms) for name in asked]
            for group, asked in groups.items()
        }
    print("| Question about | asked | drawn | median, ms | p95 | most | reply, median | overlaps |")
    print("|---|---|---|---|---|---|---|---|")
    for group, rows in results.items():
        drawn, replied, pictures, overlaps = np.array(rows).T
        times = [*np.percentile(drawn, [50, 95, 100]), np.median(replied)]
        cells = [len(rows), pictures.sum(), *times, overlaps.sum()]
        print(f"| {group} | {' | '.join(f'{cell:.0f}' for cell in cells)} |")


if __name__ == "__main__":
    typer.run(main)
