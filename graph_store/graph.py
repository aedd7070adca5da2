"""The store, written once for every database."""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, TypeVar

from graph_store import facts, pulling, search
from graph_store.cache import Cache
from graph_store.caps import Capped
from graph_store.columns import decode_node
from graph_store.database import Database, Head, Notice
from graph_store.draft import Draft, drafting
from graph_store.errors import UnavailableError
from graph_store.groups import groups, members
from graph_store.notes import WORDING, Notes
from graph_store.records import (
    Edge,
    Entity,
    Fact,
    Group,
    Match,
    Neighbourhood,
    Selection,
    Sources,
    Stats,
    Triple,
    Written,
)
from graph_store.scan import Scan
from graph_store.snapshot import Reads, Snapshot

if TYPE_CHECKING:
    from graph_store.curation.changes import Change, Edited
    from graph_store.curation.edits import Request
    from graph_store.hiding import Hidden

T = TypeVar("T")

_ATTEMPTS = 20
_QUICK_SECONDS = 0.1
_MOST_WORDINGS = 1_000_000


class _Reading(threading.local):
    snapshot: Snapshot | None = None
    hidden: "Hidden | None" = None


class Graph:
    """A `Store`. The interface there says what each method does."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = Cache(database)
        self._reading = _Reading()
        self._relations: tuple[Head, float, Mapping[str, int]] | None = None

    def read(self, job: Callable[[], T]) -> tuple[T, int]:
        if outer := self._reading.snapshot:
            return job(), outer.head.revision
        head = self._cache.follow()
        for _ in range(_ATTEMPTS):
            reads = Reads()
            self._reading.snapshot = Snapshot(self._database, head, reads)
            try:
                result = job()
            except UnavailableError:
                raise
            except Exception:
                if (latest := self._cache.follow()) is head:
                    raise
            else:
                if (latest := self._cache.follow()) is head or self._stayed_whole(head, reads):
                    return result, head.revision
            finally:
                self._reading.snapshot = None
            head = latest
        raise UnavailableError(f"The graph changed during each of {_ATTEMPTS} reads. Try again.")

    def read_without(self, facts: Collection[int], job: Callable[[], T]) -> tuple[T, int]:
        from graph_store.hiding import Hidden

        def hiding(now: Snapshot) -> T:
            self._reading.hidden = Hidden(now, facts) if facts else None
            try:
                return job()
            finally:
                self._reading.hidden = None

        return self.read(lambda: self._at_one_revision(hiding))

    def stats(self) -> Stats:
        snapshot = self._reading.snapshot
        if snapshot and snapshot.reads:
            snapshot.reads.anything = True
        head = snapshot.head if snapshot else self._cache.follow()
        return Stats(head.entities, head.facts, head.revision, dict(head.sources))

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Match]]:
        def job(now: Snapshot) -> dict[str, tuple[Match, ...]]:
            if now.reads:
                now.reads.keys.update(keys)
            return self._cache.through(
                self._cache.matches,
                keys,
                now.head,
                lambda missing: pulling.matches(now, missing),
                lambda key, _, notice: key in notice.keys,
            )

        found = {key: matches for key, matches in self._at_one_revision(job).items() if matches}
        if hidden := self._reading.hidden:
            return {key: hidden.matches(matches) for key, matches in found.items()}
        return found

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
            rows, hidden = now.rows("nodes", ids=ids), self._reading.hidden
            return capped.cut_edges(decode_node(*(hidden.node(r) if hidden else r)) for r in rows)

        return self._at_one_revision(job)

    def neighbours(self, entities: Sequence[int], sources: Sources = None) -> list[list[int]]:
        found = self._at_one_revision(lambda now: self._capped(now, entities, sources))
        return [capped.targets() for capped in found]

    def named(self, name: str) -> list[Entity]:
        return self._at_one_revision(lambda now: search.named(now, name))

    def entity(self, entity: int) -> Entity:
        return self._at_one_revision(lambda now: _entity(now, entity))

    def search(self, text: str, limit: int) -> list[Entity]:
        return self._at_one_revision(lambda now: search.search(now, text, limit))

    def facts(
        self, entity: int, limit: int, after: int | None = None, *, retracted: bool = False
    ) -> list[Fact]:
        found = self._at_one_revision(
            lambda now: facts.page(now, _entity(now, entity).id, limit, _start(after), retracted)
        )
        if retracted and (hidden := self._reading.hidden):
            return [*hidden.facts_of(entity), *found][:limit]
        return found

    def groups(self, entity: int, wanted: Selection) -> list[Group]:
        def job(now: Snapshot) -> list[Group]:
            if now.reads:
                now.reads.anything = True
            found = self._cache.through(
                self._cache.members,
                [entity],
                now.head,
                lambda _: {entity: members(now, _entity(now, entity))},
            )
            return groups(now, found[entity], wanted)

        return self._at_one_revision(job)

    def facts_with_ids(self, ids: Collection[int]) -> list[Fact]:
        return self._at_one_revision(lambda now: facts.with_ids(now, ids))

    def entities_with_ids(self, ids: Collection[int]) -> list[Entity]:
        return self._at_one_revision(lambda now: now.entities(ids))

    def relations(self) -> Mapping[str, int]:
        head, known = self._cache.follow(), self._relations
        if known and (known[0] is head or time.monotonic() < known[1]):
            return known[2]
        started = time.monotonic()
        counts = dict(sorted(map(tuple, Snapshot(self._database, head).rows("relations"))))
        took = time.monotonic() - started
        self._relations = head, started + 20 * took * (took > _QUICK_SECONDS), counts
        return counts

    def wordings(self) -> Mapping[str, str]:
        def job(now: Snapshot) -> Mapping[str, str]:
            # A new wording evicts everything, so this is no read to keep track of.
            notes = Notes(Snapshot(self._database, now.head))
            return self._cache.through(
                self._cache.wordings,
                [None],
                now.head,
                lambda _: {None: notes.page(WORDING, _MOST_WORDINGS)},
                lambda *_: False,
            )[None]

        return self._at_one_revision(job)

    def entity_ids(self, limit: int, after: int | None = None) -> list[int]:
        rows = self._at_one_revision(
            lambda now: now.rows("entity_ids", limit=limit, after=_start(after))
        )
        return [entity for (entity,) in rows]

    def load(
        self,
        source: str,
        triples: Iterable[Triple],
        *,
        replace: bool = False,
        force: bool = False,
        who: str | None = None,
    ) -> Written:
        from graph_store.loading import load  # A worker that only reads never needs DuckDB.

        written = load(self._database, source, triples, replace=replace, force=force, who=who)
        self._cache.follow()
        return written

    def unload(self, source: str, *, who: str | None = None) -> Written:
        from graph_store.loading import unload

        written = unload(self._database, source, who)
        self._cache.follow()
        return written

    def edit(self, requests: "Sequence[Request]", *, dry_run: bool = False) -> "list[Edited]":
        from graph_store.curation.editing import edit

        edited = edit(self._database, requests, dry_run=dry_run)
        self._cache.follow()
        return edited

    def history(
        self,
        limit: int,
        before: int | None = None,
        about: Collection[tuple[str, str]] | None = None,
    ) -> "list[Change]":
        from graph_store.curation.history import History, with_merged

        return self._at_one_revision(
            lambda now: History(Notes(now)).page(about and with_merged(now, about), limit, before)
        )

    def change(self, change: int) -> "Change":
        from graph_store.curation.history import History

        return self._at_one_revision(lambda now: History(Notes(now)).entry(change).change)

    def keep(
        self, kind: str, bodies: Mapping[str, str | None], summary: str, who: str | None = None
    ) -> int:
        from graph_store.curation.editing import keep

        return keep(self._database, kind, bodies, summary=summary, who=who)

    def notes(self, kind: str, limit: int, after: str | None = None) -> dict[str, str]:
        return self._at_one_revision(lambda now: Notes(now).page(kind, limit, after))

    def notes_named(self, kind: str, names: Collection[str]) -> dict[str, str]:
        return self._at_one_revision(lambda now: Notes(now).many(kind, names))

    @contextmanager
    def scan(self, *, still: bool = False) -> Iterator[Scan]:
        with self._database.writing() if still else nullcontext():
            yield Scan(Snapshot(self._database, self._database.head()))

    def drafting(self) -> AbstractContextManager[Draft]:
        return drafting(self._database)

    def shared(self) -> AbstractContextManager[None]:
        return self._database.shared()

    def close(self) -> None:
        self._database.close()

    def _stayed_whole(self, head: Head, reads: Reads) -> bool:
        """A row has two slots, so it takes two writes for it to lose its value at `head`."""
        # A write that is under way has left no notice yet, and may be the second.
        times = 1 if self._database.head().unfinished else 2
        self._cache.follow()
        notices = self._cache.since(head)
        overwritten = Notice.joined(notices, times).whatever_the_degree()
        return len(notices) < times or not reads.changed_by(overwritten)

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
            lambda missing: pulling.pull(
                now, missing, sources, self._cache.outdated(missing, now.head)
            ),
            lambda _, capped, notice: capped.depends_on(notice.entities or {}),
        )
        if now.reads:
            now.reads.neighbourhoods += found.values()
        if hidden := self._reading.hidden:
            found = hidden.capped(found, sources)
        return [found[key] for key in keys]


def _start(after: int | None) -> int:
    return -1 if after is None else after


def _entity(now: Snapshot, entity: int) -> Entity:
    if found := now.entities([entity]):
        return found[0]
    raise pulling.unknown(entity)
