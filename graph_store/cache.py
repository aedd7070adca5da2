"""What one worker remembers of the graph, and how it follows other writers."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

import cachetools
from cachetools import LRUCache

from graph_store.caps import Capped
from graph_store.database import Database, Head, Notice
from graph_store.groups import Members
from graph_store.records import Match, Sources

CACHED_EDGES = 500_000
OUTDATED_EDGES = 200_000
CACHED_KEYS = 200_000
CACHED_MEMBERS = 100_000
_MOST_NOTICES = 200
"""A worker further behind than this forgets everything instead of reading each notice."""

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Outdated(NamedTuple):
    """A neighbourhood that is right, but for the degrees and samples of these targets."""

    capped: Capped
    targets: frozenset[int] = frozenset()


class Cache:
    """Every entry is true at the revision of `head`."""

    def __init__(self, database: Database) -> None:
        self.head = Head()
        self.neighbourhoods: LRUCache[tuple[int, Sources], Capped] = LRUCache(
            CACHED_EDGES, lambda capped: min(capped.size, CACHED_EDGES)
        )
        self._outdated: LRUCache[tuple[int, Sources], Outdated] = LRUCache(
            OUTDATED_EDGES, lambda each: min(each.capped.size, OUTDATED_EDGES)
        )
        self.matches: LRUCache[str, tuple[Match, ...]] = LRUCache(
            CACHED_KEYS, lambda matches: 1 + len(matches)
        )
        self.wordings: LRUCache[None, Mapping[str, str]] = LRUCache(1)
        self.members: LRUCache[int, Members] = LRUCache(
            CACHED_MEMBERS, lambda found: min(1 + sum(map(len, found.values())), CACHED_MEMBERS)
        )
        self._database = database
        self._recent: deque[Notice] = deque(maxlen=_MOST_NOTICES)
        self._lock = threading.Lock()
        self._following = threading.Lock()

    def through(
        self,
        entries: LRUCache[K, V],
        keys: Iterable[K],
        head: Head,
        fetch: Callable[[list[K]], Mapping[K, V]],
        touched: Callable[[K, V, Notice], bool] = lambda key, value, notice: True,
    ) -> dict[K, V]:
        """The entry of each key at `head`, with all the missing ones fetched together.

        The cache may have moved on. It then shares only the entries that were not `touched` since.
        """

        def shared(some: Mapping[K, V]) -> dict[K, V]:
            if head is self.head:
                return dict(some)
            notice = Notice.joined(self._since(head)).whatever_the_degree()
            if notice.entities is None:
                return {}
            return {key: value for key, value in some.items() if not touched(key, value, notice)}

        wanted = dict.fromkeys(keys)
        with self._lock:
            found = shared({key: entries[key] for key in wanted if key in entries})
        if not (missing := [key for key in wanted if key not in found]):
            return found
        fetched = fetch(missing)
        with self._lock:
            kept = {key: entries.setdefault(key, value) for key, value in shared(fetched).items()}
        return found | dict(fetched) | kept

    def outdated(
        self, keys: Iterable[tuple[int, Sources]], head: Head
    ) -> dict[tuple[int, Sources], Outdated]:
        """Those of `keys` that can be mended, which spares reading a whole hub again."""
        with self._lock:
            kept = self._outdated
            return {key: kept.pop(key) for key in keys if key in kept and head is self.head}

    def follow(self) -> Head:
        """Catch up with the database. Gives the same object as before if nothing was published."""
        known = self.head
        if _same(known, self._database.head()):
            return known
        with self._following:
            head = self._database.head()
            if not _same(self.head, head):
                notices = self._notices(head)
                with self._lock:
                    self._evict(Notice.joined(notices))
                    self._recent.extend(notices)
                    self.head = head
            return self.head

    def since(self, head: Head) -> list[Notice]:
        """Of each write between a head that this cache had, and its latest."""
        with self._lock:
            return self._since(head)

    def _since(self, head: Head) -> list[Notice]:
        return Notice.following(head.revision, list(self._recent))

    def _notices(self, head: Head) -> list[Notice]:
        known = self.head.revision
        revisions = range(known + 1, head.revision + 1)
        if head.lineage != self.head.lineage or not 0 < len(revisions) <= _MOST_NOTICES:
            return Notice.following(known, [])
        [rows] = self._database.fetch(["notices"], {"revisions": list(revisions)})
        return Notice.following(
            known, [Notice.decode(body) for _, body in sorted(map(tuple, rows))]
        )

    def _evict(self, notice: Notice) -> None:
        self.members.clear()  # They serve a curator who pages through a hub, and no answer.
        if notice.entities is None:
            for entries in (self.neighbourhoods, self._outdated, self.matches, self.wordings):
                entries.clear()
            return
        if touched := notice.entities:
            older = [pair for pair in _peek(self._outdated) if pair[1].capped.depends_on(touched)]
            stale = [pair for pair in _peek(self.neighbourhoods) if pair[1].depends_on(touched)]
            for key, (capped, targets) in [*older, *((k, Outdated(c)) for k, c in stale)]:
                self.neighbourhoods.pop(key, None)
                self._outdated.pop(key, None)
                if capped.can_be_mended(touched):
                    self._outdated[key] = Outdated(
                        capped, targets | (capped.entities & set(touched))
                    )
        for alias in notice.keys:
            self.matches.pop(alias, None)


def _peek(entries: LRUCache[K, V]) -> Iterable[tuple[K, V]]:
    """The items, without counting as a use of each."""
    return zip(entries, map(partial(cachetools.Cache.__getitem__, entries), entries), strict=True)


def _same(one: Head, other: Head) -> bool:
    return one.revision == other.revision and (one.lineage == other.lineage or not one.revision)
