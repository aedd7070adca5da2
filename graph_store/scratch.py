"""A private DuckDB in which a load sorts and joins. It spills to disk, so memory is bounded."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

from graph_store.database import Row
from graph_store.errors import UnavailableError
from graph_store.tables import to_arrow

MEMORY_LIMIT = "512MB"
BATCH_ROWS = 20_000
_THREADS = 2
"""Each one needs memory of its own."""

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


class Scratch:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        self._schemas: dict[str, pa.Schema] = {}

    def create(self, table: str, columns: dict[str, str]) -> None:
        self._schemas[table] = pa.schema(list(columns.items()))
        self._connection.from_arrow(self._schemas[table].empty_table()).create(table)

    def append(self, table: str, rows: Iterable[Row]) -> None:
        for batch in batched(rows, BATCH_ROWS):
            self._connection.from_arrow(to_arrow(batch, self._schemas[table])).insert_into(table)

    def run(self, sql: str) -> None:
        self._connection.execute(sql)

    def one(self, sql: str) -> Row:
        return self._connection.execute(sql).fetchall()[0]

    def rows(self, sql: str) -> Iterator[Any]:
        # A cursor of its own lets rows be appended while these are read.
        with self._connection.cursor() as cursor:
            for batch in cursor.sql(sql).to_arrow_reader(BATCH_ROWS):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def tables(self, sql: str, size: int) -> Iterator[pa.Table]:
        with self._connection.cursor() as cursor:
            for batch in cursor.sql(sql).to_arrow_reader(size):
                yield pa.Table.from_batches([batch])


@contextmanager
def open_scratch() -> Iterator[Scratch]:
    with TemporaryDirectory(prefix="attnio-load-") as folder:
        settings: dict[str, Any] = {
            "temp_directory": folder,
            "memory_limit": MEMORY_LIMIT,
            "threads": _THREADS,
            "preserve_insertion_order": False,
        }
        try:
            with duckdb.connect(config=settings) as duck:
                duck.execute("SET enable_progress_bar = false")
                yield Scratch(duck)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise UnavailableError(
                f"The load ran out of room in {gettempdir()}: {error} "
                "Free some, or set TMPDIR to a larger disk. Nothing was loaded."
            ) from error
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # What DuckDB makes of Ctrl-C.
                raise KeyboardInterrupt from None
            raise
