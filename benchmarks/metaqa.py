"""Hits@1 on MetaQA, from the question's text alone: as shipped, with no labels, and from answers.

    python -m benchmarks.metaqa DATA/metaqa WORK

Each stage starts from the shipped weights, which never saw MetaQA. The last learns from dev.
"""

from pathlib import Path
from random import Random
from time import perf_counter
from typing import Annotated

import typer

from attnio.evaluation import evaluate
from attnio.ranking.ranker import Ranker
from attnio.registry import SHIPPED, SHIPPED_FOLDER, Registry
from attnio.training.run import train
from benchmarks.data import data_file, loaded_store
from loaders.examples import read_examples
from loaders.records import Example

STAGES = (SHIPPED, "no-labels", "answers")
HOPS = (1, 2, 3)


def questions(data: Path, hops: int, split: str, count: int) -> list[Example]:
    examples = read_examples(data_file(data / f"{hops}-hop", f"qa_{split}.txt"))
    return Random(0).sample(examples, min(count, len(examples)))


def main(
    data: Path,
    work: Path,
    stages: Annotated[list[str] | None, typer.Argument(help=", ".join(STAGES))] = None,
    split: str = "test",
    count: Annotated[int, typer.Option(help="Questions measured for each depth.")] = 1_000,
    taught: Annotated[int, typer.Option(help="Dev questions learned for each depth.")] = 3_000,
) -> None:
    store = loaded_store(work / "store", data_file(data, "kb.txt"))
    for stage in stages or STAGES:
        registry = Registry(work / stage)
        folder = SHIPPED_FOLDER if stage == SHIPPED else registry.folder / stage
        if not folder.exists():
            examples = [q for hops in HOPS for q in questions(data, hops, "dev", taught)]
            began = perf_counter()
            train(store, registry, examples=examples if stage == "answers" else (), name=stage)
            print(f"{stage}: trained in {perf_counter() - began:.0f} s")
        ranker = Ranker.load(store, folder, "auto")
        for hops in HOPS:
            figures = evaluate(ranker, questions(data, hops, split, count), "text-only", hops=3)
            print(f"{stage}, {hops} hop, {figures['examples']} questions: {figures['tgt@1']:.1f}")


if __name__ == "__main__":
    typer.run(main)
