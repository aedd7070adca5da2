"""The whole graph, as a stream of Arrow tables."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from graph_store.claims import Ruling, source_weights, standing
from graph_store.columns import decode_labels
from graph_store.database import Row
from graph_store.records import CURATOR
from graph_store.snapshot import Snapshot
from graph_store.tables import ENTITIES, FACTS, Table, to_arrow

PAGE_ROWS = 100_000

_NAMES = pa.list_(pa.string())
ENTITY_SCHEMA = pa.schema(
    [
        ("id", "int64"),
        ("namespace", "string"),
        ("language", "string"),
        ("name", "string"),
        ("degree", "int64"),
        ("aliases", _NAMES),
        ("types", _NAMES),
    ]
)
FACT_SCHEMA = pa.schema(
    [
        *FACTS.fixed.items(),
        ("weight", "double"),
        ("sources", _NAMES),
        ("allowed", "bool"),  # A curator added or allowed it, so it is never withheld.
    ]
)


@dataclass(frozen=True)
class Scan:
    now: Snapshot

    @property
    def revision(self) -> int:
        return self.now.head.revision

    def rows(self, table: Table) -> Iterator[list[Row]]:
        """Pages of a table in order of key, as stored. A row that was blanked has only nulls."""
        after: int | str = "" if table.fixed[table.key] == "string" else -1
        while rows := self.now.rows(f"all_{table.label}", after=after, limit=PAGE_ROWS):
            yield rows
            if len(rows) < PAGE_ROWS:
                return
            after = rows[-1][0]

    def entities(self) -> Iterator[pa.Table]:
        for rows in self.rows(ENTITIES):
            found = [(*row[:5], *decode_labels(row[6])) for row in rows if row[3]]
            yield to_arrow(found, ENTITY_SCHEMA)

    def facts(self) -> Iterator[pa.Table]:
        """Those that are live or withheld."""
        for rows in self.rows(FACTS):
            live = [row for row in rows if row[4]]
            rest = {pair: _standing(*pair) for pair in {(row[5], row[6]) for row in live}}
            yield to_arrow([(*row[:4], *rest[row[5], row[6]]) for row in live], FACT_SCHEMA)


def _standing(claims: str | None, curation: str | None) -> Row:
    stands = standing(claims, curation)
    assert stands
    sources = [*sorted(source_weights(claims)), *[CURATOR] * Ruling.decode(curation).added]
    return stands.weight, sources, stands.allowed
