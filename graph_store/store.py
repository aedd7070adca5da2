"""The one interface to a graph, whichever database or process holds it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from graph_store.records import Edge, Entity, Fact, Match, Neighbourhood, Stats, Triple, Written

T = TypeVar("T")

Sources = frozenset[str] | None
"""The sources whose facts count, or None for all."""


class Store(Protocol):
    """Safe to share between threads. Only what has been published is visible."""

    def read(self, job: Callable[[], T]) -> tuple[T, int]:
        """Run `job` against one revision, again if that moved. Gives its result and revision."""

    def stats(self) -> Stats: ...

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Match]]:
        """The best few matches of each alias key that has any: by kind, then highest degree."""

    def pull(self, entities: Sequence[int], sources: Sources = None) -> list[Neighbourhood]:
        """The capped neighbourhood of each entity, in the order asked."""

    def cut_edges(
        self, entity: int, targets: Collection[int], sources: Sources = None
    ) -> list[Edge]:
        """The edges from `entity` to `targets` that the cap left out of its neighbourhood."""

    def named(self, name: str) -> list[Entity]:
        """What an id or a name means: the id, else that exact spelling, else cases and aliases."""

    def entity(self, entity: int) -> Entity: ...

    def search(self, text: str, limit: int) -> list[Entity]:
        """Entities for what a person has typed so far, best first."""

    def facts(self, entity: int, limit: int, after: int | None = None) -> list[Fact]:
        """A page of an entity's facts in both directions, uncapped, in order of id."""

    def entity_ids(self, limit: int, after: int | None = None) -> list[int]:
        """A page of all entities' ids, in order. Ids are hashes, so a page is a fair sample."""

    def load(
        self, source: str, triples: Iterable[Triple], *, replace: bool = False, force: bool = False
    ) -> Written:
        """Publish all of `triples` or, if anything raises, none.

        `replace` retracts what the source no longer has. Over half of it needs `force`.
        """

    def unload(self, source: str) -> Written: ...

    def shared(self) -> AbstractContextManager[None]:
        """Let other processes on this machine reach an embedded store through this one."""

    def close(self) -> None: ...
