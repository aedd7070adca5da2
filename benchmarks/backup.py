"""Time and peak memory of backing up a home, and of restoring it.

    python -m benchmarks.backup HOME [--db bolt://127.0.0.1:7687]

HOME holds an embedded store, and is only read. Its backup is restored into a new home, or into the
empty Neo4j at --db, and backed up again from there. Each step is the whole command, start included.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def timed(label: str, home: Path, db: str, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "api", "--home", home, "--db", db, *arguments]
    started = time.perf_counter()
    process = subprocess.Popen(command)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed.")
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(
        f"{label}: {time.perf_counter() - started:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of "
        f"processor time, with a peak of {megabytes:,.0f} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("home", type=Path, metavar="HOME")
    parser.add_argument("--db", default="", help="Neo4j's URL; embedded if not given")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        file, target = Path(folder, "backup.zip"), (Path(folder, "home"), arguments.db)
        timed("Backup", arguments.home, "", "backup", file)
        print(f"The file has {file.stat().st_size / 1e6:.1f} MB")
        timed("Restore into an empty store", *target, "restore", file)
        timed("Restore over the same graph", *target, "restore", file, "--force")
        if arguments.db:
            timed("Backup from Neo4j", *target, "backup", file, "--force")


if __name__ == "__main__":
    main()
