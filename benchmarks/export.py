"""Time each export of a real graph, load it into a new home, and check that it is the same graph.

    python benchmarks/export.py FILE... [--db bolt://127.0.0.1:7687] [--entity NAME]

With --db, start from an empty database. The exports are loaded back into embedded stores.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from attnio import AttnIO
from attnio.exporting import MEDIA_TYPES

T = TypeVar("T")


def timed(job: Callable[[], T]) -> tuple[T, str]:
    started = time.perf_counter()
    return job(), f"{time.perf_counter() - started:.2f} s"


def fingerprint(io: AttnIO) -> int:
    """Of every entity's id, name, namespace, language, aliases and types, and every fact."""
    with io._store().scan() as scan:
        entities = (page.drop_columns("degree") for page in scan.entities())
        facts = (page.drop_columns(["sources", "allowed"]) for page in scan.facts())
        pages = (page for table in (entities, facts) for page in table)
        return sum(hash(repr(row)) for page in pages for row in page.to_pylist())


def round_trips(io: AttnIO, folder: Path) -> None:
    expected = fingerprint(io)
    for kind in MEDIA_TYPES:
        path = folder / f"graph.{kind}"
        exported, writing = timed(partial(io.export, path))
        with AttnIO(folder / kind, "") as other:
            _, loading = timed(partial(other.load, path))
            same = "the same graph" if fingerprint(other) == expected else "ANOTHER GRAPH"
        size = f"{exported.facts:,} facts, {path.stat().st_size / 1e6:,.0f} MB"
        print(f"{kind}: {size}, written in {writing}, loaded in {loading}: {same}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--db", default="", help="Neo4j's URL; embedded if not given")
    parser.add_argument("--entity", help="also time its neighbourhoods")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, AttnIO(Path(folder, "home"), arguments.db) as io:
        if io.stats().facts:
            parser.error("The database already holds a graph. Give an empty one.")
        for file in arguments.files:
            io.load(file)
        shape, seconds = timed(io.shape)
        print(
            f"shape: {shape.entities:,} entities, {shape.component_count:,} components, {seconds}"
        )
        for hops in (1, 2, 3) if arguments.entity else ():
            path = Path(folder, f"{hops}.csv")
            near, seconds = timed(partial(io.export, path, entities=arguments.entity, hops=hops))
            print(f"{hops} hops: {near.facts:,} facts, {seconds}", flush=True)
        round_trips(io, Path(folder))


if __name__ == "__main__":
    main()
