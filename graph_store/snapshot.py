"""Queries against one revision."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from graph_store.columns import Entry, StoredEntity, decode_entity, decode_entries, storable
from graph_store.database import Database, Head, Row
from graph_store.records import Entity


@dataclass(frozen=True)
class Snapshot:
    """It stays whole until the revision after the next one starts to be written."""

    database: Database
    head: Head

    def fetch(self, queries: Sequence[str], **parameters: Any) -> list[list[Row]]:
        return self.database.fetch(queries, {**parameters, "revision": self.head.revision})

    def rows(self, query: str, **parameters: Any) -> list[Row]:
        return self.fetch([query], **parameters)[0]

    def stored_entities(self, ids: Collection[int]) -> list[StoredEntity]:
        """Rows of the entity table, those without a name included."""
        return list(map(StoredEntity._make, self.rows("entities", ids=list(ids)))) if ids else []

    def entities(self, ids: Collection[int]) -> list[Entity]:
        """Those of `ids` that exist, in the order asked."""
        found = {row.id: decode_entity(row) for row in self.stored_entities(ids) if row.name}
        return [found[entity] for entity in ids if entity in found]

    def entries(self, keys: Collection[str]) -> dict[str, list[Entry]]:
        """All the entries of each stored alias key, best first."""
        wanted = list(filter(storable, keys))
        rows = self.rows("aliases", keys=wanted) if wanted else []
        return {key: decode_entries(entries) for key, entries in rows}
