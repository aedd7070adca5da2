"""A Parquet file as a table, a few thousand rows at a time."""

import re
from collections.abc import Iterator
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from loaders.places import Origin
from loaders.tables import Row, Rows
from loaders.values import as_cell

_BATCH = 2_000
_UNNAMED = re.compile(r"(column_?|_c|f)?\d+")
"""What pandas, DuckDB, Spark and Arrow call the columns of a file that had no header."""


def parquet_table(name: str, file: IO[bytes]) -> Rows:
    origin = Origin(name, "row")
    rows = _rows(origin, file)
    _, header = next(rows)
    return Rows(origin, rows, header=None if all(map(_UNNAMED.fullmatch, header)) else header)


def _rows(origin: Origin, file: IO[bytes]) -> Iterator[Row]:
    """The header, as row 0, and then the rest."""
    try:
        parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        stored = [name for name in parquet.schema_arrow.names if not name.startswith("__index_")]
        yield 0, parquet.schema_arrow.empty_table().select(stored).flatten().column_names
        number = 0
        for batch in parquet.iter_batches(_BATCH, columns=stored, use_threads=False):
            for cells in zip(*map(_cells, pa.table(batch).flatten().columns), strict=True):
                number += 1
                yield number, list(cells)
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        problem = f"the Parquet data is cut short or damaged ({str(error).strip(' .'):.200})"
        raise origin.error(None, f"{problem}. Get a whole copy") from error


def _cells(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_string(column.type):
        return list(column.fill_null("").to_pylist())
    if pa.types.is_float32(column.type):  # Or 0.1 would show as 0.10000000149011612.
        column = column.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(column.type):  # Python's dates have no nanoseconds.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return list(map(as_cell, column.to_pylist()))
