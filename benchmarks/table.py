"""The table of rankers on OpenDialKG, under both protocols, with bootstrap intervals.

    python -m benchmarks.table DATA/opendialkg WORK [ROW...]

Each row's outcomes are kept in WORK, so a run can be stopped, or shared between processes.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from time import perf_counter
from typing import Annotated, get_args

import numpy as np
import torch
import typer

from attnio.evaluation import Result, judge, measures
from attnio.model.config import Config
from attnio.model.encoder import Encoder, choose_device
from attnio.model.network import Network
from attnio.model.prior import Prior
from attnio.protocol import Protocol
from attnio.ranking.ranker import Ranker, named_steps
from attnio.registry import SHIPPED_FOLDER
from attnio.training.batches import Lesson
from attnio.training.curriculum import Curriculum
from attnio.training.locating import scenes
from attnio.training.loop import Course, Trainer
from attnio.training.presets import PRESETS, Preset
from attnio.training.run import fresh_model, gather, teach
from benchmarks.baselines import Baseline, Cosine, Counts, PageRank
from benchmarks.data import data_file, loaded_store
from benchmarks.rnn_walker import Walking
from loaders.examples import read_examples
from loaders.records import Example

Judge = Callable[[Example, Protocol], Result]
COLUMNS = ("path@1", "path@5", "path@25", "tgt@1", "tgt@5", "tgt@25", "relation")
BASELINES = ("rnn", "rnn-reinforce", "counts", "cosine", "pagerank")
ROWS = ("shipped", *(name for name in PRESETS if name != "paper-ts"), *BASELINES)
STRIDES = {"cosine": 3, "pagerank": 20}
"""The slowest rankers are measured on every n-th example."""
RESAMPLES = 2_000


class Table:
    def __init__(self, data: Path, work: Path, split: str) -> None:
        self._data, self._work, self._split = data, work, split
        self._store = loaded_store(work / "store", data_file(data, "opendialkg_triples.txt"))
        self._encoders: dict[str, Encoder] = {}

    def examples(self, split: str) -> list[Example]:
        return read_examples(data_file(self._data, f"{split}.csv"))

    def encoder(self, name: str = Config.encoder) -> Encoder:
        if name not in self._encoders:
            self._encoders[name] = Encoder(name, choose_device("auto"))
        return self._encoders[name]

    @cached_property
    def _train(self) -> list[Example]:
        return self.examples("train")

    def _gather(self, preset: Preset) -> Curriculum:
        return gather(self._store, preset, self._train, [], self.examples("valid"), print)

    @cached_property
    def _curriculum(self) -> Curriculum:
        return self._gather(Preset())

    @cached_property
    def _course(self) -> tuple[Course[Network, list[Lesson]], Prior]:
        """The ablations all learn from the same lessons."""
        return self._curriculum.course(self.encoder(), Prior())

    def outcomes(self, row: str) -> dict[str, list[dict[str, bool]]]:
        file = self._work / f"{row}.{self._split}.json"
        if not file.exists():
            began = perf_counter()
            torch.manual_seed(0)
            ask = self._baseline(row) if row in BASELINES else self._model(row)
            print(f"{row}: ready in {perf_counter() - began:.0f} s", flush=True)
            examples = self.examples(self._split)[:: STRIDES.get(row, 1)]
            found = {p: [ask(e, p).measures for e in examples] for p in get_args(Protocol)}
            file.write_text(json.dumps(found))
        outcomes: dict[str, list[dict[str, bool]]] = json.loads(file.read_text())
        return outcomes

    def _model(self, row: str) -> Judge:
        if row == "shipped":
            return partial(judge, Ranker.load(self._store, SHIPPED_FOLDER, "auto"), hops=2)
        preset = PRESETS[row]
        encoder = self.encoder(preset.config.encoder)
        model = fresh_model(preset, encoder)
        if isinstance(model.network, Network) and not preset.ends_only:
            course, prior = self._course
            Trainer(model.network.to(encoder.device), course, preset.schedule).fit(print)
            model = replace(model, prior=prior)
        else:
            model = teach(model, encoder, self._gather(preset), preset.schedule, print)
        model.save(self._work / row)
        return partial(judge, Ranker(self._store, model, encoder), hops=2)

    def _baseline(self, row: str) -> Judge:
        rank: Baseline
        if row.startswith("rnn"):
            rank = walking = Walking(self.encoder(), reinforce=row != "rnn")
            walking.fit(self._curriculum.real, self._curriculum.held_out, print)
        elif row == "pagerank":
            rank = PageRank(self._store)
        else:
            rank = Counts(self._train) if row == "counts" else Cosine()
        return partial(self._judge, rank)

    def _judge(self, rank: Baseline, example: Example, protocol: Protocol) -> Result:
        [scene] = scenes(self._store, [example.dialogue])
        starts = scene.candidates
        if protocol == "given-start":
            starts = scene.given([entity.id for entity in self._store.named(example.start or "")])
        routes = rank(scene, [start.node for start in starts]) if starts else []
        return Result(measures(example, [named_steps(route) for route in routes]))


def interval(hits: Sequence[float]) -> tuple[float, float]:
    """The 95% bootstrap interval of a mean, in percent."""
    means = np.random.default_rng(0).choice(hits, (RESAMPLES, len(hits))).mean(axis=1)
    low, high = np.percentile(100 * means, [2.5, 97.5])
    return float(low), float(high)


def line(row: str, outcomes: Sequence[dict[str, bool]]) -> str:
    cells = []
    for column in COLUMNS:
        hits = [outcome[column] for outcome in outcomes]
        low, high = interval(hits)
        cells.append(f"{100 * np.mean(hits):.1f} ±{(high - low) / 2:.1f}")
    return "| " + " | ".join([row, f"{len(outcomes):,}", *cells]) + " |"


def main(
    data: Path,
    work: Path,
    rows: Annotated[list[str] | None, typer.Argument(help=", ".join(ROWS))] = None,
    split: str = "test",
) -> None:
    table = Table(data, work, split)
    found = {row: table.outcomes(row) for row in rows or ROWS}
    for protocol in get_args(Protocol):
        print(f"\n| {protocol} | examples | {' | '.join(COLUMNS)} |")
        print("|---" * (len(COLUMNS) + 2) + "|")
        print("\n".join(line(row, outcomes[protocol]) for row, outcomes in found.items()))
        if {"shipped", "paper"} <= found.keys():
            pairs = zip(found["shipped"][protocol], found["paper"][protocol], strict=True)
            gains = [ours["path@1"] - theirs["path@1"] for ours, theirs in pairs]
            low, high = interval(gains)
            print(
                f"\nshipped - paper, path@1: {100 * np.mean(gains):+.1f} ({low:.1f} to {high:.1f})"
            )


if __name__ == "__main__":
    typer.run(main)
