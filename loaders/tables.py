"""Numbered rows of cells, and text as such rows, whatever its separator and quoting."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from loaders.exported import MARK
from loaders.places import Origin
from loaders.quoting import csv_quoted
from loaders.text import MAX_LINE, Text

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

SEPARATORS = "\t,;|"
TOP = 50
"""How many filled rows the separator is told from, and the header looked for in."""

_FILLED = re.compile(r'[^\s,;|"]')
_BLANK = re.compile(r"|```\w*|[-: ]{9,}")
"""Empty, or the fence and the rule that come with a table pasted from Markdown."""

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


class Rows:
    """A table of any kind. Iterate it once, for its filled rows. `top` holds the first of them.

    `header` is given where the format keeps it apart from the rows. A table is `aligned` if its
    cells can't have slipped into other columns, as a stray separator makes them.
    """

    def __init__(
        self,
        origin: Origin,
        rows: Iterator[Row],
        *,
        header: list[str] | None = None,
        aligned: bool = False,
    ) -> None:
        self.error = origin.error
        self.header, self.aligned = header, aligned
        self._rest = rows
        self.top = list(islice(rows, TOP))

    def below(self, line: int) -> Iterator[Row]:
        yield from (row for row in self.top if row[0] > line)
        yield from self._rest

    def reverses(self) -> bool:
        """Whether its start has a relation written with `~`."""
        return any(cell.startswith("~") for _, cells in self.top for cell in cells)


class Table(Rows):
    """A table in a text file."""

    def __init__(self, text: Text, separators: str = SEPARATORS, columns: int = 2) -> None:
        self._text = text
        self.separator = _separator(text, separators, columns)
        super().__init__(text.origin, self._rows(csv_quoted(text, self.separator)))

    def reverses(self) -> bool:
        return any(f"{self.separator}~" in line for line in islice(self._text.sample, 20_000))

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if (cells and cells[0][:1].isalnum()) or _has_content(cells):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise self.error(
                line,
                "a quoted cell doesn't end at a separator. "
                'Put the whole cell in quotes, and write each quote inside it as ""',
            ) from error


def filled(cells: list[str]) -> list[int]:
    """The places of a row's cells that hold something."""
    return [place for place, cell in enumerate(cells) if cell.strip()]


def _has_content(cells: list[str]) -> bool:
    return not _BLANK.fullmatch("".join(cells).strip())


def _separator(text: Text, separators: str, columns: int) -> str:
    from clevercsv import Detector  # A fifth of a second, which only tables need to pay.

    lines = list(islice(filter(_FILLED.search, text.sample), TOP))
    if lines and MARK in lines[0]:  # An export's header settles it, whatever its names hold.
        del lines[1:]
    # In a short file, commas in names can look as regular as the separator, but give too few cells.
    enough = [
        mark
        for mark in separators
        if 2 * sum(line.count(mark) >= columns - 1 for line in lines) >= len(lines)
    ]
    dialect = Detector().detect("".join(lines)[:16_000], delimiters=enough or list(separators))
    found = dialect and dialect.delimiter
    if not found and len(enough) > 1:
        marks = " or ".join(map(repr, enough))
        raise text.error(None, f"the separator could be {marks}. Add a header row to settle it")
    return found or (enough or separators)[0]
