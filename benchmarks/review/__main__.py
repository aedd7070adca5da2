"""The planted share of the top of the review queue, beside simple baselines.

    python -m benchmarks.review DATA [--seeds 101 102 103]

Each run plants 200 wrong facts and 200 duplicates in OpenDialKG, loads that into a new home, and
lists the queue. The graph's own faults count as misses. Seeds below 100 were used for tuning.
"""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from attnio import AttnIO, ReviewItem
from benchmarks.data import data_file
from benchmarks.review.baselines import by_name, by_rare_role
from benchmarks.review.planting import SAME_KIND, WRONG, Fact, Planted, plant
from loaders.triples import TripleFile

PLANTED, TOP = 200, 100
PLANTINGS = ((WRONG, 2), (("wrong tail",), 5), ((SAME_KIND,), 10))
"""The sorts of wrong fact, and the fewest facts of an entity that is duplicated."""

T = TypeVar("T", bound=Hashable)


def queue(io: AttnIO, kind: str) -> list[ReviewItem]:
    pages = [io.review.list(kind, limit=500)]
    while pages[-1].next:
        pages.append(io.review.list(kind, limit=500, after=pages[-1].next))
    return [item for page in pages for item in page.items]


def facts_of(item: ReviewItem) -> list[Fact]:
    return [(fact.head.name, fact.relation, fact.tail.name) for fact in item.facts]


def report(label: str, ranked: Sequence[T], baseline: Sequence[T], truth: Mapping[T, str]) -> None:
    top, simple = (sum(each in truth for each in found[:TOP]) for found in (ranked, baseline))
    listed = Counter(truth[each] for each in ranked if each in truth)
    sorts = ", ".join(f"{sort} {listed[sort]}/{n}" for sort, n in Counter(truth.values()).items())
    print(f"  {label}: {top}% of the top {TOP}; baseline {simple}%")
    print(f"    among all {len(ranked):,} items: {listed.total()} ({sorts})", flush=True)


def measure(planted: Planted, folder: Path) -> None:
    facts = sorted(planted.facts)
    with (folder / "graph.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("head", "relation", "tail"), *facts])
    with AttnIO(folder / "home", "") as io:
        io.load(folder / "graph.csv")
        for label in ("first list", "next list"):
            started = time.perf_counter()
            io.review.list()
            print(f"  {label}: {time.perf_counter() - started:.2f} s")
        misfits = [facts_of(item)[0] for item in queue(io, "misfit")]
        pairs = [frozenset(each.name for each in item.entities) for item in queue(io, "duplicate")]
        clashing = {fact for item in queue(io, "contradiction") for fact in facts_of(item)}
    report("wrong facts", misfits, by_rare_role(facts), planted.wrong)
    print(f"    in a contradiction: {len(clashing & planted.wrong.keys())}")
    report("duplicates", pairs, by_name(facts), planted.duplicates)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds opendialkg/")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    arguments = parser.parse_args()
    triples = TripleFile(data_file(arguments.data / "opendialkg", "opendialkg_triples.txt"))
    facts = sorted({(each.head.name, each.relation, each.tail.name) for each in triples})
    for seed in arguments.seeds:
        for sorts, least in PLANTINGS:
            print(
                f"seed {seed}: {', '.join(sorts)}; duplicates of those with {least} facts or more"
            )
            with TemporaryDirectory() as folder:
                measure(plant(facts, seed, PLANTED, sorts, least), Path(folder))


if __name__ == "__main__":
    main()
