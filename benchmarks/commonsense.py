"""With both graphs loaded: does film talk get film facts, and everyday talk commonsense?

    python -m benchmarks.commonsense DATA WORK [--model FOLDER]

Everyday turns are DailyDialog's, where a fact joins the turn to the next one.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import typer

from attnio.ranking.ranker import Ranker
from attnio.registry import SHIPPED_FOLDER
from attnio.training.commonsense import joining_facts
from benchmarks.data import both_graphs, data_file
from benchmarks.honesty import query
from loaders.examples import read_conversations, read_examples
from loaders.records import Example


def report(ranker: Ranker, what: str, examples: Sequence[Example]) -> None:
    concepts = reached = 0
    for example in examples:
        paths = ranker.rank(query(example)).paths
        concepts += bool(paths) and paths[0].steps[0].source.startswith("assertions")
        reached += any(path.steps[-1].to.name in example.answers for path in paths)
    count = len(examples)
    print(
        f"{what}, {count} turns: the first path is ConceptNet's for {concepts / count:.1%}, "
        f"and one of ten ends right for {reached / count:.1%}"
    )


def main(data: Path, work: Path, model: Path = SHIPPED_FOLDER, tuning: bool = False) -> None:
    """With --tuning, it reads the validation data in place of the test data."""
    ranker = Ranker.load(both_graphs(data, work), model, "auto")
    films = read_examples(data_file(data / "opendialkg", "valid.csv" if tuning else "test.csv"))
    films = [example for example in films if example.dialogue][::4]
    seen = set(read_conversations(data_file(data / "dailydialog", "train.jsonl")))
    file = data_file(data / "dailydialog", "validation.jsonl" if tuning else "test.jsonl")
    talks = [talk for talk in read_conversations(file) if talk not in seen][::2]
    everyday = joining_facts(ranker.store, ranker.encoder, talks, 0)
    openings = cycle(example.dialogue for example in films if len(example.dialogue) == 2)
    changed = [
        replace(example, dialogue=(*opening, example.dialogue[-1]._replace(role="user")))
        for example, opening in zip(everyday, openings, strict=False)
    ]
    report(ranker, "Film, book and sport talk", films)
    report(ranker, "Everyday talk", everyday)
    report(ranker, "An everyday turn after film talk", changed)


if __name__ == "__main__":
    typer.run(main)
