"""Time and peak memory of loading files into a new home.

    python benchmarks/load.py FILE... [--db bolt://127.0.0.1:7687] [--again]

With --db, start from an empty database. The memory is this process's, without Neo4j's own.
"""

import argparse
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from attnio import AttnIO


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def load_all(io: AttnIO, files: list[Path]) -> None:
    total = 0.0
    for file in files:
        started = time.perf_counter()
        loaded = io.load(file)
        seconds = time.perf_counter() - started
        total += seconds
        print(f"{file.name}: {loaded.added:,} added, {loaded.present:,} present, {seconds:.1f} s")
    stats = io.stats()
    print(
        f"{stats.facts:,} facts and {stats.entities:,} entities in {total:.1f} s, "
        f"with a peak of {peak_megabytes():,.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--db", default="", help="Neo4j's URL; embedded if not given")
    parser.add_argument("--again", action="store_true", help="also time loading them a second time")
    arguments = parser.parse_args()
    with TemporaryDirectory() as home, AttnIO(home, arguments.db) as io:
        if io.stats().facts:
            parser.error("The database already holds a graph. Give an empty one.")
        for _ in range(2 if arguments.again else 1):
            load_all(io, arguments.files)


if __name__ == "__main__":
    main()
