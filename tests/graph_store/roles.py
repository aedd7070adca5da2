"""What the tests run in other processes. A role that waits ends when its input closes."""

import os
import signal
import sys
from pathlib import Path

from graph_store.draft import Draft
from graph_store.opening import open_store
from graph_store.records import Term, Triple
from graph_store.store import Store


def chain(prefix: str, length: int) -> list[Triple]:
    names = ["Jaws", *(f"{prefix} {number}" for number in range(length))]
    terms = [Term(name, name) for name in names]
    return [Triple(terms[number], "next", terms[number + 1]) for number in range(length)]


def say(line: str) -> None:
    print(line, flush=True)


def hold(store: Store) -> None:
    say("ready")
    sys.stdin.read()


def share(store: Store) -> None:
    with store.shared():
        hold(store)


def load_on_cue(store: Store, source: str) -> None:
    say("ready")
    sys.stdin.readline()
    for length in (100, 200, 300):
        store.load(source, chain("Common", length) + chain(source, length))


def die_before_publishing(store: Store) -> None:
    """Be killed with every row of a load written, at the last moment when it must not show."""
    Draft.publish = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    say("ready")
    store.load("films", chain("Doomed", 300), replace=True, force=True)


def replace_for_ever(store: Store) -> None:
    say("ready")
    while True:
        revision = store.stats().revision + 1
        say(str(store.load("a", chain(f"R{revision}", 500), replace=True, force=True).revision))


if __name__ == "__main__":
    role, place, *arguments = sys.argv[1:]
    location = place if "://" in place else Path(place)
    opened = open_store(location, password=os.environ.get("NEO4J_PASSWORD"))
    globals()[role](opened, *arguments)
    opened.close()
