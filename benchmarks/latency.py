"""`/v1/paths` over HTTP beside the MiniLM cosine ranker, in one run.

    python -m benchmarks.latency DATA/opendialkg WORK

The server is warmed on training dialogues. Each timed dialogue is then new to it, and only one
turn of each conversation is used, so no turn comes from its cache. The cosine ranker is timed in
this process, without HTTP, linking or pulling facts.
"""

import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from time import perf_counter

import httpx
import numpy as np
import typer

from attnio.ranking.scene import Scene
from benchmarks.baselines import Cosine
from benchmarks.data import data_file, loaded_store
from loaders.examples import read_examples
from loaders.records import Example


def one_for_each_conversation(file: Path, count: int) -> list[Example]:
    examples = [example for example in read_examples(file) if example.dialogue]
    Random(0).shuffle(examples)
    return list({example.group: example for example in examples}.values())[:count]


@contextmanager
def server(home: Path) -> Iterator[httpx.Client]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    attnio = Path(sys.executable).with_name("attnio")
    command = [str(attnio), "serve", "--home", str(home), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            next(line for line in process.stdout or () if line.startswith("Ready"))
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def milliseconds(job: Callable[[Example], object], examples: list[Example]) -> list[float]:
    times = []
    for example in examples:
        began = perf_counter()
        job(example)
        times.append(1_000 * (perf_counter() - began))
    return times


def main(data: Path, work: Path, count: int = 400, warm_up: int = 1_000) -> None:
    triples = data_file(data, "opendialkg_triples.txt")
    loaded_store(work / "graph", triples).close()
    timed = one_for_each_conversation(data_file(data, "test.csv"), count)
    times = {}
    with server(work) as client:

        def ask(example: Example) -> None:
            dialogue = [turn._asdict() for turn in example.dialogue]
            client.post("/v1/paths", json={"dialogue": dialogue}).raise_for_status()

        earlier = one_for_each_conversation(data_file(data, "train.csv"), warm_up)
        times["/v1/paths, first 100 requests"] = milliseconds(ask, earlier)[:100]
        times["/v1/paths, warm"] = milliseconds(ask, timed)
        times["/v1/paths, the same dialogues again"] = milliseconds(ask, timed)

    store = loaded_store(work / "graph", triples)
    cosine = Cosine()
    scenes = {example: Scene(store, example.dialogue) for example in timed}
    starts = {
        example: [s.node for s in scene.given([e.id for e in store.named(example.start or "")])]
        for example, scene in scenes.items()
    }
    times["MiniLM cosine"] = milliseconds(lambda e: cosine(scenes[e], starts[e]), timed)
    print("| | median, ms | p95, ms |\n|---|---|---|")
    for name, values in times.items():
        print(f"| {name} | {np.median(values):.1f} | {np.percentile(values, 95):.1f} |")


if __name__ == "__main__":
    typer.run(main)
