"""What one worker remembers of the graph, and how it follows other writers."""

import threading
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from cachetools import LRUCache

from graph_store.caps import Capped
from graph_store.database import Change, Database, Head
from graph_store.records import Match
from graph_store.store import Sources

CACHED_EDGES = 500_000
CACHED_KEYS = 200_000
_MOST_CHANGES = 200
"""A worker further behind than this forgets everything instead of reading each change."""

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Cache:
    """Every entry is true at the revision of `head`."""

    def __init__(self, database: Database) -> None:
        self.head = Head()
        self.neighbourhoods: LRUCache[tuple[int, Sources], Capped] = LRUCache(
            CACHED_EDGES, lambda capped: min(capped.size, CACHED_EDGES)
        )
        self.matches: LRUCache[str, tuple[Match, ...]] = LRUCache(
            CACHED_KEYS, lambda matches: 1 + len(matches)
        )
        self._database = database
        self._lock = threading.Lock()
        self._following = threading.Lock()

    def through(
        self,
        entries: LRUCache[K, V],
        keys: Iterable[K],
        head: Head,
        fetch: Callable[[list[K]], Mapping[K, V]],
    ) -> dict[K, V]:
        """The entry of each key, with all the missing ones fetched together at `head`."""
        found, missing = {}, []
        with self._lock:
            for key in dict.fromkeys(keys):
                if key in entries:
                    found[key] = entries[key]
                else:
                    missing.append(key)
        if not missing:
            return found
        fetched = fetch(missing)
        with self._lock:
            # Otherwise the change that would have evicted them has already gone by.
            if head is self.head:
                fetched = {key: entries.setdefault(key, value) for key, value in fetched.items()}
        return found | dict(fetched)

    def follow(self) -> Head:
        """Catch up with the database. Gives the same object as before if nothing was published."""
        known = self.head
        if _same(known, self._database.head()):
            return known
        with self._following:
            head = self._database.head()
            if not _same(self.head, head):
                changes = self._changes(head)
                with self._lock:
                    self._evict(changes)
                    self.head = head
            return self.head

    def _changes(self, head: Head) -> list[Change] | None:
        revisions = range(self.head.revision + 1, head.revision + 1)
        if head.lineage != self.head.lineage or not 0 < len(revisions) <= _MOST_CHANGES:
            return None
        [rows] = self._database.fetch(["changes"], {"revisions": list(revisions)})
        return [Change.decode(body) for (body,) in rows] if len(rows) == len(revisions) else None

    def _evict(self, changes: list[Change] | None) -> None:
        if changes is None or any(change.entities is None for change in changes):
            self.neighbourhoods.clear()
            self.matches.clear()
            return
        touched = frozenset(entity for change in changes for entity in change.entities or ())
        for key, capped in list(self.neighbourhoods.items()):
            if capped.depends_on(touched):
                del self.neighbourhoods[key]
        for change in changes:
            for alias in change.keys:
                self.matches.pop(alias, None)


def _same(one: Head, other: Head) -> bool:
    return one.revision == other.revision and (one.lineage == other.lineage or not one.revision)
