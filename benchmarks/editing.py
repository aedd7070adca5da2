"""What an edit costs over HTTP, and what a stream of them costs other users.

    python -m benchmarks.editing DATA WORK

Both public graphs are loaded. The edited facts are those of test dialogues' gold paths, so hubs
are as common as in real answers. No timed dialogue is asked twice.
"""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from time import perf_counter, sleep

import httpx
import numpy as np
import typer

from benchmarks.data import both_graphs, data_file
from benchmarks.latency import milliseconds, one_for_each_conversation, server
from graph_store.ids import entity_id, fact_id, format_id
from graph_store.records import TABLES
from loaders.records import Example

EDITS_A_SECOND = 10
ROUNDS = 6


def first_fact(example: Example) -> str:
    start, relation, reverse, end = example.path[0]
    head, tail = (
        entity_id(TABLES, "", name) for name in ((end, start) if reverse else (start, end))
    )
    return format_id(fact_id(head, relation, tail))


def ask(client: httpx.Client, example: Example) -> set[str]:
    dialogue = [turn._asdict() for turn in example.dialogue]
    paths = client.post("/v1/paths", json={"dialogue": dialogue}).raise_for_status().json()["paths"]
    return {step["fact"] for path in paths for step in path["steps"]}


def edit_and_answer(client: httpx.Client, examples: list[Example]) -> dict[str, list[float]]:
    edits, both = [], []
    for example in examples:
        began = perf_counter()
        client.delete(f"/v1/facts/{first_fact(example)}").raise_for_status()
        edits.append(1_000 * (perf_counter() - began))
        if first_fact(example) in ask(client, example):
            raise AssertionError("An answer used a retracted fact.")
        both.append(1_000 * (perf_counter() - began))
        client.post(f"/v1/facts/{first_fact(example)}/restore").raise_for_status()
    return {"a retraction": edits, "a retraction and the next answer": both}


@contextmanager
def editing(client: httpx.Client, facts: Iterator[str], made: list[float]) -> Iterator[None]:
    stop = threading.Event()

    def work() -> None:
        due = perf_counter()
        while not stop.is_set():
            route = f"/v1/facts/{next(facts)}"
            for method, suffix in (("DELETE", ""), ("POST", "/restore")):
                sleep(max(0, (due := due + 1 / EDITS_A_SECOND) - perf_counter()))
                client.request(method, route + suffix).raise_for_status()
                made.append(perf_counter())

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def main(data: Path, work: Path, count: int = 600, warm_up: int = 600) -> None:
    both_graphs(data, work).close()
    home = work / "editing"
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(work / "both", home / "graph")
    train, valid, test = (
        one_for_each_conversation(data_file(data / "opendialkg", f"{part}.csv"), 10_000)
        for part in ("train", "valid", "test")
    )
    with server(home) as client:
        client.headers["Authorization"] = f"Bearer {(home / 'token').read_text().strip()}"
        milliseconds(lambda example: ask(client, example), train[:warm_up])
        times = edit_and_answer(client, valid[: count // 3])
        edited = map(first_fact, train[warm_up : warm_up + count])
        facts = cycle([fact for fact in edited if client.get(f"/v1/facts/{fact}").is_success])
        idle, busy = [], []
        made: list[float] = []
        # In turns, so that a warmer cache favours neither.
        for turn in range(0, 2 * ROUNDS, 2):
            idle += milliseconds(lambda e: ask(client, e), test[turn : count : 2 * ROUNDS])
            with editing(client, facts, made):
                busy += milliseconds(lambda e: ask(client, e), test[turn + 1 : count : 2 * ROUNDS])
    rate = len(made) / (sum(busy) / 1_000)
    times |= {"/v1/paths, idle": idle, f"/v1/paths, beside {rate:.1f} edits a second": busy}
    print("| | median, ms | p95, ms | most |\n|---|---|---|---|")
    for name, values in times.items():
        cells = (f"{value:.1f}" for value in np.percentile(values, [50, 95, 100]))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    typer.run(main)
