"""Printing. Names come from anyone's files, so nothing in them may drive the terminal."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

import typer

if TYPE_CHECKING:
    from attnio import AttnIO

# Control characters, line separators, and the marks that reorder the rest of a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str, stream: TextIO) -> str:
    """`text` with escapes in place of whatever `stream` would obey, or can't encode."""
    visible = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    return visible.encode(encoding, "backslashreplace").decode(encoding)


def say(*lines: str) -> None:
    for line in lines:
        print(inert(line, sys.stdout), flush=True)


def warn(*lines: str) -> None:
    for line in lines:
        print(inert(line, sys.stderr), file=sys.stderr, flush=True)


def say_json(document: str) -> None:
    typer.echo(document.encode())  # JSON is UTF-8 in any locale.


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*header, box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(Text(inert(cell, sys.stdout)) for cell in row))
    # A pipe has no width, and wrapped rows would be no use to grep.
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as drawn:
        console.print(table)
    print(*map(str.rstrip, drawn.get().splitlines()), sep="\n", flush=True)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def hint_if_empty(io: "AttnIO") -> None:
    if not io.stats().facts:
        warn("The graph is empty. Fill it with `attnio load FILE` or `attnio load opendialkg`.")


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int | None], None]]:
    """Gives a function of a label, the amount done and the total. Draws only on a terminal."""
    from rich.console import Console
    from rich.progress import Progress, TaskID, TextColumn

    columns = (TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:])
    bars = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    tasks: dict[str, TaskID] = {}

    def advance(label: str, done: int, total: int | None) -> None:
        if label not in tasks:
            tasks[label] = bars.add_task(inert(label, sys.stderr), total=total)
        bars.update(tasks[label], completed=done, total=total)

    with bars:
        yield advance
