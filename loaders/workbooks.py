"""An Excel workbook's sheets as tables, with each cell as it is shown."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from typing import IO, Any
from zipfile import ZipFile

from graph_store.errors import AttnIOError
from loaders import streams
from loaders.cells import NumberCell
from loaders.columns import header_columns
from loaders.exported import unescape
from loaders.number_formats import shown_date, shown_number
from loaders.places import Origin
from loaders.tables import Row, Rows, filled

MAX_HELD = 256 << 20
"""Bytes of a workbook's texts and styles, which are held in memory. Its sheets are streamed."""

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_WIDTH = 8
"""A sheet has no short rows, though its file leaves out the empty cells at their ends."""


def workbook_tables(name: str, file: IO[bytes], skipped: Counter[str]) -> Iterator[Rows]:
    """The visible sheets that have a header or, if none has, the first that could be a table."""
    with closing(_opened(Origin(name), file)) as workbook:
        tables = {}
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                origin = Origin(f"{name}, sheet {sheet.title!r}", "row")
                tables[sheet.title] = Rows(origin, _rows(origin, sheet), aligned=True)
        wanted = [title for title, table in tables.items() if header_columns(table)]
        wide = (title for title in tables for row in tables[title].top if len(filled(row[1])) > 2)
        wanted = wanted or [next(wide, "")]
        for title, table in tables.items():
            if title in wanted:
                yield table
            elif rows := sum(1 for _ in table.below(0)):
                skipped[f"sheet {title!r} has no header"] += rows


def _opened(origin: Origin, file: IO[bytes]) -> Any:
    from openpyxl import load_workbook

    with _explained(origin), warnings.catch_warnings(action="ignore", category=UserWarning):
        _check_archive(origin, ZipFile(file))
        return load_workbook(file, read_only=True, data_only=True, keep_links=False)


def _check_archive(origin: Origin, archive: ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.endswith("workbook.xml") for part in parts):
        problem = "this zip file is no xlsx workbook. Unpack it, or save it as xlsx or CSV"
        raise origin.error(None, problem)
    sizes = sum(part.file_size for part in parts), sum(part.compress_size for part in parts)
    streams.check_size(origin.name, *sizes, streams.MAX_BYTES)
    held = (part for part in parts if not re.match(r"xl/(worksheets|media)/", part.filename))
    if sum(part.file_size for part in held) > MAX_HELD:
        raise origin.error(None, f"its texts take over {MAX_HELD >> 20} MiB. Save it as CSV")


@contextmanager
def _explained(origin: Origin) -> Iterator[None]:
    try:
        yield
    except AttnIOError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        problem = f"the workbook is cut short or damaged ({error!s:.200}). Save it again"
        raise origin.error(None, problem) from error


def _rows(origin: Origin, sheet: Any) -> Iterator[Row]:
    with _explained(origin):
        sheet.reset_dimensions()  # Some writers state a smaller sheet than they fill.
        merges = _merged_down(sheet)
        above: dict[int, tuple[int, str]] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = list(map(_shown, row))
            if not any(map(str.strip, cells)):
                continue
            cells += [""] * (max(_WIDTH, max(above, default=0) + 1) - len(cells))
            for place, (last, cell) in above.items():
                if number <= last:
                    cells[place] = cell
            for place, last in merges.get(number, ()):
                above[place] = last, cells[place] if place < len(cells) else ""
            yield number, cells


def _merged_down(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first row, the column and last row of each merged cell, which shows in all its rows."""
    from openpyxl.worksheet.cell_range import CellRange

    merges: dict[int, list[tuple[int, int]]] = {}
    # They are listed after the rows, and openpyxl reads them only with the whole sheet in memory.
    with sheet._get_source() as source:
        before = b""
        while block := source.read(streams.BLOCK):
            for found in _MERGE.findall(before + block):
                cells = CellRange(found.decode())
                merges.setdefault(cells.min_row, []).append((cells.min_col - 1, cells.max_row))
            before = block[-50:]
    return merges


def _shown(cell: Any) -> str:
    match value := cell.value:
        case str() if cell.data_type == "e":  # `#N/A` is no name, and no weight.
            return NumberCell("", math.nan)
        case str():
            return unescape(value)
        case bool():
            return str(value).upper()
        case int() | float():
            return NumberCell(shown_number(value, cell.number_format), value)
        case date() | time() | timedelta():
            return shown_date(value, cell.number_format)
    return ""
