"""Hits@1 on small graphs in other domains, as shipped and after `attnio train` with no file.

    python -m benchmarks.domains WORK [GRAPH...]

The graphs and questions in `benchmarks/graphs` are model-written, and nothing is trained on them.
`languages` has its questions in Korean, Chinese and German, and is meant for `--encoder`.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from attnio.ranking.ranker import Ranker
from attnio.registry import SHIPPED_FOLDER, Registry
from attnio.schema import Query, Turn
from attnio.training.run import train
from benchmarks.data import loaded_store

GRAPHS = Path(__file__).with_name("graphs")
TUNING = ("datacentre", "gardening", "theatre")
TEST = ("clinic", "mythology", "winery")


def outcomes(ranker: Ranker, graph: str) -> Iterator[tuple[str, bool]]:
    """Whether each question's first path ends at an answer, under its hops or its language."""
    with (GRAPHS / graph / "questions.tsv").open(encoding="utf-8", newline="") as lines:
        _, *rows = csv.reader(lines, delimiter="\t")
    for kind, question, answers in rows:
        dialogue = [Turn(role="user", text=question)]
        found = ranker.rank(Query(dialogue=dialogue, max_hops=3 if kind == "3" else 2))
        right = bool(found.paths) and found.paths[0].steps[-1].to.name in answers.split("|")
        yield kind, right
        if right:
            yield "answerable, when right", found.answerable


def main(
    work: Path,
    graphs: Annotated[list[str] | None, typer.Argument(help=", ".join(TUNING + TEST))] = None,
    encoder: str | None = None,
) -> None:
    hits: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for graph in graphs or TEST:
        store = loaded_store(work / graph / "store", GRAPHS / graph / "facts.tsv")
        registry = Registry(work / graph / "models")
        trained = registry.folder / train(store, registry, encoder=encoder).name
        for stage, folder in (("shipped", SHIPPED_FOLDER), ("no labels", trained)):
            for kind, hit in outcomes(Ranker.load(store, folder, "auto"), graph):
                hits[stage, kind].append(hit)
    for (stage, kind), found in sorted(hits.items()):
        print(f"{stage}, {kind}: {100 * sum(found) / len(found):.1f} of {len(found)}")


if __name__ == "__main__":
    typer.run(main)
