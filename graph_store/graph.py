"""The store, written once for every database."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from graph_store import search
from graph_store.cache import Cache
from graph_store.caps import Capped, cap
from graph_store.columns import decode_claims, decode_entries, decode_node, storable
from graph_store.database import Database, Row
from graph_store.errors import NotFoundError, UnavailableError
from graph_store.ids import format_id
from graph_store.records import Edge, Entity, Fact, Match, Neighbourhood, Stats, Triple, Written
from graph_store.snapshot import Snapshot
from graph_store.store import Sources

T = TypeVar("T")

_ATTEMPTS = 20


class _Reading(threading.local):
    snapshot: Snapshot | None = None


class Graph:
    """A `Store`. The interface there says what each method does."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = Cache(database)
        self._reading = _Reading()

    def read(self, job: Callable[[], T]) -> tuple[T, int]:
        if outer := self._reading.snapshot:
            return job(), outer.head.revision
        # The revision is checked only afterwards, so a read usually costs one look at the head.
        head = self._cache.head if self._cache.head.revision else self._cache.follow()
        for _ in range(_ATTEMPTS):
            self._reading.snapshot = Snapshot(self._database, head)
            try:
                result = job()
            except UnavailableError:
                raise
            except Exception:
                if (latest := self._cache.follow()) is head:
                    raise
            else:
                if (latest := self._cache.follow()) is head:
                    return result, head.revision
            finally:
                self._reading.snapshot = None
            head = latest
        raise UnavailableError(f"The graph changed during each of {_ATTEMPTS} reads. Try again.")

    def stats(self) -> Stats:
        snapshot = self._reading.snapshot
        head = snapshot.head if snapshot else self._cache.follow()
        return Stats(head.entities, head.facts, head.revision, dict(head.sources))

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Match]]:
        found = self._at_one_revision(
            lambda now: self._cache.through(
                self._cache.matches, keys, now.head, lambda missing: _matches(now, missing)
            )
        )
        return {key: matches for key, matches in found.items() if matches}

    def pull(self, entities: Sequence[int], sources: Sources = None) -> list[Neighbourhood]:
        found = self._at_one_revision(lambda now: self._capped(now, entities, sources))
        return [capped.neighbourhood for capped in found]

    def cut_edges(
        self, entity: int, targets: Collection[int], sources: Sources = None
    ) -> list[Edge]:
        def job(now: Snapshot) -> list[Edge]:
            [capped] = self._capped(now, [entity], sources)
            if not (ids := capped.cut_among(targets)):
                return []
            return capped.cut_edges(decode_node(*row) for row in now.rows("nodes", ids=ids))

        return self._at_one_revision(job)

    def named(self, name: str) -> list[Entity]:
        return self._at_one_revision(lambda now: search.named(now, name))

    def entity(self, entity: int) -> Entity:
        return self._at_one_revision(lambda now: _entity(now, entity))

    def search(self, text: str, limit: int) -> list[Entity]:
        return self._at_one_revision(lambda now: search.search(now, text, limit))

    def facts(self, entity: int, limit: int, after: int | None = None) -> list[Fact]:
        return self._at_one_revision(lambda now: _facts(now, entity, limit, _start(after)))

    def entity_ids(self, limit: int, after: int | None = None) -> list[int]:
        rows = self._at_one_revision(
            lambda now: now.rows("entity_ids", limit=limit, after=_start(after))
        )
        return [entity for (entity,) in rows]

    def load(
        self, source: str, triples: Iterable[Triple], *, replace: bool = False, force: bool = False
    ) -> Written:
        from graph_store.loading import load  # A worker that only reads never needs DuckDB.

        written = load(self._database, source, triples, replace=replace, force=force)
        self._cache.follow()
        return written

    def unload(self, source: str) -> Written:
        from graph_store.loading import unload

        written = unload(self._database, source)
        self._cache.follow()
        return written

    def shared(self) -> AbstractContextManager[None]:
        return self._database.shared()

    def close(self) -> None:
        self._database.close()

    def _at_one_revision(self, job: Callable[[Snapshot], T]) -> T:
        if snapshot := self._reading.snapshot:
            return job(snapshot)
        return self.read(lambda: self._at_one_revision(job))[0]

    def _capped(self, now: Snapshot, entities: Sequence[int], sources: Sources) -> list[Capped]:
        keys = [(int(entity), sources) for entity in entities]  # No driver takes numpy's integers.
        found = self._cache.through(
            self._cache.neighbourhoods,
            keys,
            now.head,
            lambda missing: _pull(now, [entity for entity, _ in missing], sources),
        )
        return [found[key] for key in keys]


def _start(after: int | None) -> int:
    return -1 if after is None else after


def _unknown(entity: int) -> NotFoundError:
    return NotFoundError(f"No entity has the id {format_id(entity)}. Search for it by name.")


def _entity(now: Snapshot, entity: int) -> Entity:
    if found := now.entities([entity]):
        return found[0]
    raise _unknown(entity)


def _matches(now: Snapshot, keys: list[str]) -> dict[str, tuple[Match, ...]]:
    wanted = list(filter(storable, keys))
    rows = now.rows("matches", keys=wanted) if wanted else []
    found: dict[str, tuple[Match, ...]] = dict.fromkeys(keys, ())
    for entry, key, node in sorted((decode_entries(row[1])[0], row[0], row[2:]) for row in rows):
        found[key] += (Match(decode_node(*node), entry.kind),)
    return found


def _pull(now: Snapshot, ids: list[int], sources: Sources) -> dict[tuple[int, Sources], Capped]:
    node_rows, edge_rows = now.fetch(["nodes", "edges"], ids=ids)
    nodes = {row[0]: decode_node(*row) for row in node_rows if row[1]}
    edges: defaultdict[int, list[Row]] = defaultdict(list)
    for row in edge_rows:
        edges[row[0]].append(row)
    if missing := [entity for entity in ids if entity not in nodes]:
        raise _unknown(missing[0])
    return {(entity, sources): cap(nodes[entity], edges[entity], sources) for entity in ids}


def _facts(now: Snapshot, entity: int, limit: int, after: int) -> list[Fact]:
    own = (entity, _entity(now, entity).name)
    facts = {}
    # Twice the limit, since Ladybug walks a self-loop from both of its ends.
    for row in now.rows("facts", ids=[entity], limit=2 * limit, after=after):
        _, fact, relation, reverse, claims, _, target, name = row
        other: tuple[int, str] = (target, name)
        head, tail = (other, own) if reverse else (own, other)
        facts[fact] = Fact(fact, *head, relation, *tail, decode_claims(claims))
    return list(facts.values())[:limit]
