"""The next revision, while it is being written."""

import secrets
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from graph_store.database import Batch, Database, Notice, Row, Writer
from graph_store.snapshot import Snapshot
from graph_store.tables import Table, to_arrow

MOST_TOUCHED = 2_000
"""A change that touches more entities than this says that it touched everything."""
MOST_HELD = 500
"""Up to this many rows wait for the transaction that publishes them."""


@dataclass(frozen=True)
class Gains:
    """By how much a write changes the counts."""

    entities: int = 0
    facts: int = 0
    sources: Mapping[str, int] = field(default_factory=dict)


class Draft:
    """Rows put here are invisible until `publish`. Each row may be put once."""

    def __init__(self, base: Snapshot, writer: Writer) -> None:
        self.base = base
        self.started = False
        self._writer = writer
        self._head = replace(base.head, lineage=base.head.lineage or secrets.token_hex(8))
        self._held: list[Batch] | None = []
        self._entities: dict[int, int] | None = {}
        self._keys: set[str] = set()

    def put(self, table: Table, rows: pa.Table, *, stored: bool) -> None:
        """An entity must be put before its facts."""
        if not len(rows):
            return
        self.started = True
        batches = [*(self._held or ()), Batch(table, rows, stored)]
        if self._held is not None:
            if sum(len(batch.rows) for batch in batches) <= MOST_HELD:
                self._held = batches
                return
            self._writer.commit(replace(self._head, unfinished=True))
            self._held = None
        for batch in batches:
            self._writer.write(batch, self._head.revision + 1)

    def put_rows(self, table: Table, rows: Iterable[Row], stored: Container[Any]) -> None:
        """`stored` holds the keys that the table has."""
        ordered = sorted(rows, key=lambda row: row[0])
        for old in (True, False):
            if part := [row for row in ordered if (row[0] in stored) == old]:
                self.put(table, to_arrow(part, table.schema), stored=old)

    def touch(self, entity: int, degree: int, keys: Iterable[str]) -> None:
        """Note what workers must forget."""
        if self._entities is not None:
            self._entities[entity] = degree
            self._keys.update(keys)
            if len(self._entities) > MOST_TOUCHED:
                self.touch_everything()

    def touch_everything(self) -> None:
        self._entities, self._keys = None, set()

    def publish(self, gains: Gains, revision: int | None = None) -> None:
        """At the next revision, or a later one if this holds several changes."""
        old, sources = self._head, Counter(self._head.sources)
        sources.update(gains.sources)
        head = replace(
            old,
            revision=revision or old.revision + 1,
            entities=old.entities + gains.entities,
            facts=old.facts + gains.facts,
            sources=dict(sorted((+sources).items())),
            unfinished=False,
        )
        notice = Notice(old.revision, self._entities, sorted(self._keys))
        self._writer.commit(head, notice, self._held or ())


@contextmanager
def drafting(database: Database) -> Iterator[Draft]:
    """Wait for the turn to write, and sweep away what an earlier writer left unpublished."""
    with database.writing() as writer:
        head = database.head()
        if head.unfinished:
            writer.sweep(head.revision)
            writer.commit(replace(head, unfinished=False))
        yield Draft(Snapshot(database, head), writer)
