"""Queries against one revision."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph_store.caps import Capped
from graph_store.columns import (
    Entry,
    StoredEntity,
    StoredFact,
    decode_entity,
    decode_entries,
    storable,
)
from graph_store.database import Database, Head, Notice, Row
from graph_store.records import Entity


@dataclass
class Reads:
    """What a job has read, so that a change to something else need not make it run again."""

    entities: set[int] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    neighbourhoods: list[Capped] = field(default_factory=list)
    anything: bool = False

    def add(self, query: str, parameters: dict[str, Any]) -> None:
        if query in ("nodes", "entities", "edges", "retracted_facts"):
            self.entities.update(parameters["ids"])
        elif query in ("aliases", "matches"):
            self.keys.update(parameters["keys"])
        else:
            self.anything = True

    def changed_by(self, notice: Notice) -> bool:
        return (
            self.anything
            or notice.entities is None
            or not self.entities.isdisjoint(notice.entities)
            or not self.keys.isdisjoint(notice.keys)
            or any(capped.depends_on(notice.entities) for capped in self.neighbourhoods)
        )


@dataclass(frozen=True)
class Snapshot:
    """It stays whole until the revision after the next one starts to be written."""

    database: Database
    head: Head
    reads: Reads | None = None

    def fetch(self, queries: Sequence[str], **parameters: Any) -> list[list[Row]]:
        if self.reads:
            for query in queries:
                self.reads.add(query, parameters)
        return self.database.fetch(queries, {**parameters, "revision": self.head.revision})

    def rows(self, query: str, **parameters: Any) -> list[Row]:
        return self.fetch([query], **parameters)[0]

    def stored_entities(self, ids: Collection[int]) -> list[StoredEntity]:
        """Rows of the entity table, those without a name included."""
        return list(map(StoredEntity._make, self.rows("entities", ids=list(ids)))) if ids else []

    def stored_facts(self, ids: Collection[int]) -> list[StoredFact]:
        return list(map(StoredFact._make, self.rows("stored_facts", ids=list(ids)))) if ids else []

    def entities(self, ids: Collection[int]) -> list[Entity]:
        """Those of `ids` that exist, in the order asked."""
        found = {row.id: decode_entity(row) for row in self.stored_entities(ids) if row.name}
        return [found[entity] for entity in ids if entity in found]

    def entries(self, keys: Collection[str]) -> dict[str, list[Entry]]:
        """All the entries of each stored alias key, best first."""
        wanted = list(filter(storable, keys))
        rows = self.rows("aliases", keys=wanted) if wanted else []
        return {key: decode_entries(entries) for key, entries in rows}
