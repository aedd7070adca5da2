"""The next revision, while it is being written."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pyarrow as pa

from graph_store.database import Change, Database, Writer
from graph_store.records import Stats
from graph_store.snapshot import Snapshot
from graph_store.tables import Table

MOST_TOUCHED = 2_000
"""A change that touches more entities than this says that it touched everything."""


class Draft:
    """Rows put here are invisible until `publish`. Each row may be put once."""

    def __init__(self, base: Snapshot, writer: Writer) -> None:
        self.base = base
        self.started = False
        self._writer = writer
        self._head = replace(base.head, lineage=base.head.lineage or secrets.token_hex(8))
        self._entities: set[int] = set()
        self._keys: set[str] = set()

    def put(self, table: Table, rows: pa.Table, *, stored: bool) -> None:
        if not self.started:
            self._writer.commit(replace(self._head, unfinished=True))
            self.started = True
        write = self._writer.update if stored else self._writer.insert
        write(table, rows, self._head.revision + 1)

    def touch(self, entity: int, keys: Iterable[str]) -> None:
        """Note what workers must forget."""
        if len(self._entities) <= MOST_TOUCHED:
            self._entities.add(entity)
            self._keys.update(keys)

    def publish(self, stats: Stats, action: str, source: str, added: int, retracted: int) -> None:
        listed = len(self._entities) <= MOST_TOUCHED
        change = Change(
            action,
            source,
            datetime.now(UTC).isoformat(timespec="milliseconds"),
            added,
            retracted,
            sorted(self._entities) if listed else None,
            sorted(self._keys) if listed else [],
        )
        self._writer.commit(replace(self._head, **vars(stats), unfinished=False), change)


@contextmanager
def drafting(database: Database) -> Iterator[Draft]:
    """Wait for the turn to write, and sweep away what an earlier writer left unpublished."""
    with database.writing() as writer:
        head = database.head()
        if head.unfinished:
            writer.sweep(head.revision)
            writer.commit(replace(head, unfinished=False))
        yield Draft(Snapshot(database, head), writer)
