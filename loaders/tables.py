"""Text as numbered rows of cells, whatever its separator and quoting."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from loaders.text import MAX_LINE, Text

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

SEPARATORS = "\t,;|"
TOP = 50
"""How many filled rows the separator is told from, and the header looked for in."""

_FILLED = re.compile(r'[^\s,;|"]')

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


class Table:
    """Iterate it once, for its filled rows. `top` holds the first of them."""

    def __init__(self, text: Text, separators: str = SEPARATORS) -> None:
        self.text = text
        self.separator = _separator(text.sample, separators)
        self.quoted = self.separator in ",;" or _quotes_wrap_cells(text.sample, self.separator)
        self._rest = self._rows(text)
        self.top = list(islice(self._rest, TOP))

    def below(self, line: int) -> Iterator[Row]:
        yield from (row for row in self.top if row[0] > line)
        yield from self._rest

    def _rows(self, lines: Iterable[str]) -> Iterator[Row]:
        reader = csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        line = 1
        try:
            for cells in reader:
                if (cells and cells[0].strip()) or "".join(cells).strip():
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise self.text.error(
                line,
                "a quoted cell doesn't end at a separator. "
                'Put the whole cell in quotes, and write each quote inside it as ""',
            ) from error


def filled(cells: list[str]) -> list[int]:
    """The places of a row's cells that hold something."""
    return [place for place, cell in enumerate(cells) if cell.strip()]


def _separator(sample: list[str], separators: str) -> str:
    from clevercsv import Detector  # A fifth of a second, which only tables need to pay.

    lines = list(islice(filter(_FILLED.search, sample), TOP))
    dialect = Detector().detect("".join(lines)[:16_000], delimiters=list(separators))
    return (dialect and dialect.delimiter) or separators[0]


def _quotes_wrap_cells(sample: list[str], separator: str) -> bool:
    """Whether a tab or pipe table is quoted, as a spreadsheet's is, or has quotes in its names.

    Writers quote either every text cell or those that need it. So `"true"` among bare cells is
    a name with quotes, as in OpenDialKG, and so is `"M" is for Malice`, which no writer gives.
    """
    text = "".join(sample)
    if '"' not in text:
        return True
    end = re.escape(separator) + r"\n"
    opening = rf'(?<![^{end}]) *"'
    wrapped = re.compile(rf'{opening}((?:[^"]|"")*+)"(?![^{end}])')
    if re.search(opening + r'(?:[^"]|"")*+"', wrapped.sub("", text)):
        return False
    cells = wrapped.findall(text)
    whole_rows = re.search(rf'(?m)^"[^"]*"{re.escape(separator)} *"[^"]*"', text)
    return bool(whole_rows) or any(re.search(rf'[",;{end}]', cell) for cell in cells)
