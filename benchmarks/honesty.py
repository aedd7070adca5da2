"""Whether `answerable` and `spread` mean what they say.

    python -m benchmarks.honesty DATA WORK [--model FOLDER]

`answerable`: one-hop MetaQA questions, with the facts that answer every second one left out of the
graph. `spread`: OpenDialKG's test turns, called closed or open by the patterns below.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

from attnio.model.decoding import all_paths
from attnio.ranking.ranker import ANSWERABLE, Ranker
from attnio.registry import SHIPPED_FOLDER
from attnio.schema import Query, Turn
from benchmarks.data import data_file, loaded_store
from benchmarks.metaqa import questions
from graph_store.opening import open_store
from loaders.examples import read_examples
from loaders.records import Example
from loaders.triples import TripleFile

CLOSED = re.compile(r"\b(who (wrote|directed)|who is the (author|director)|what year|when was)\b")
OPEN = re.compile(r"\b(recommend|suggest|tell me (more )?about|do you like|anything about)")


def auroc(high: Sequence[float], low: Sequence[float]) -> float:
    return float((np.sign(np.subtract.outer(high, low)).mean() + 1) / 2)


def query(example: Example) -> Query:
    return Query(dialogue=[Turn(role=turn.role, text=turn.text) for turn in example.dialogue])


def answerable(data: Path, work: Path, model: Path, split: str) -> None:
    examples = list({e.start: e for e in questions(data, 1, split, 1_000)}.values())
    gone = {frozenset((e.start, answer)) for e in examples[1::2] for answer in e.answers}
    kept = [e for e in examples[::2] if all({e.start, a} not in gone for a in e.answers)]
    triples = TripleFile(data_file(data, "kb.txt"))
    store = open_store(work / f"thinned-{split}")
    store.load("kb", (t for t in triples if {t.head.name, t.tail.name} not in gone))
    ranker = Ranker.load(store, model, "auto")

    def score(example: Example) -> float:
        search = ranker.search(query(example))
        return all_paths(search.flows).answerability if search.layers else 0.0

    present, removed = (np.array([score(e) for e in part]) for part in (kept, examples[1::2]))
    print(
        f"answerable: AUROC {auroc(list(present), list(removed)):.3f}; "
        f"true for {np.mean(present >= ANSWERABLE):.1%} of {len(present)} with the fact, "
        f"and {np.mean(removed >= ANSWERABLE):.1%} of {len(removed)} without"
    )


def spread(data: Path, work: Path, model: Path, split: str) -> None:
    store = loaded_store(work / "store", data_file(data, "opendialkg_triples.txt"))
    ranker = Ranker.load(store, model, "auto")
    examples = [e for e in read_examples(data_file(data, f"{split}.csv")) if e.dialogue]
    closed, open_ = (
        [
            ranker.rank(query(example)).spread
            for example in examples
            if wanted.search(text := example.dialogue[-1].text.lower()) and not other.search(text)
        ]
        for wanted, other in ((CLOSED, OPEN), (OPEN, CLOSED))
    )
    print(
        f"spread: AUROC {auroc(open_, closed):.3f}; median {np.median(closed):.2f} for "
        f"{len(closed)} closed turns, and {np.median(open_):.2f} for {len(open_)} open ones"
    )


def main(data: Path, work: Path, model: Path = SHIPPED_FOLDER, tuning: bool = False) -> None:
    """With --tuning, it reads the validation data in place of the test data."""
    answerable(data / "metaqa", work, model, "dev" if tuning else "test")
    spread(data / "opendialkg", work, model, "valid" if tuning else "test")


if __name__ == "__main__":
    typer.run(main)
