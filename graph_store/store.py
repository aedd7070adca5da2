"""The one interface to a graph, whichever database or process holds it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol, TypeVar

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

if TYPE_CHECKING:
    from graph_store.curation.changes import Change, Edited
    from graph_store.curation.edits import Request
    from graph_store.draft import Draft
    from graph_store.scan import Scan

__all__ = ["Sources", "Store"]

T = TypeVar("T")


class Store(Protocol):
    """Safe to share between threads. Only what has been published is visible."""

    def read(self, job: Callable[[], T]) -> tuple[T, int]:
        """Run `job` at one revision, again if writes overtook it. Gives result and revision."""

    def read_without(self, facts: Collection[int], job: Callable[[], T]) -> tuple[T, int]:
        """The same, with lookups and pulls as they would be if these facts were retracted."""

    def stats(self) -> Stats: ...

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Match]]:
        """The best few matches of each alias key that has any: by kind, then highest degree."""

    def pull(self, entities: Sequence[int], sources: Sources = None) -> list[Neighbourhood]:
        """The capped neighbourhood of each entity, in the order asked."""

    def cut_edges(
        self, entity: int, targets: Collection[int], sources: Sources = None
    ) -> list[Edge]:
        """The edges from `entity` to `targets` that the cap left out of its neighbourhood."""

    def neighbours(self, entities: Sequence[int], sources: Sources = None) -> list[list[int]]:
        """The far end of each entity's every edge, past its cap too."""

    def named(self, name: str) -> list[Entity]:
        """What an id or a name means: the id, else that exact spelling, else cases and aliases."""

    def entity(self, entity: int) -> Entity: ...

    def search(self, text: str, limit: int) -> list[Entity]:
        """Entities for what a person has typed so far, best first."""

    def facts(
        self, entity: int, limit: int, after: int | None = None, *, retracted: bool = False
    ) -> list[Fact]:
        """A page of an entity's facts in both directions, in order of id, the withheld included."""

    def groups(self, entity: int, wanted: Selection) -> list[Group]:
        """An entity's facts by relation and direction, the withheld and retracted included."""

    def facts_with_ids(self, ids: Collection[int]) -> list[Fact]:
        """Those that are known, whatever their status, in the order asked."""

    def entities_with_ids(self, ids: Collection[int]) -> list[Entity]:
        """Those that exist, in the order asked. A merged one doesn't."""

    def relations(self) -> Mapping[str, int]:
        """How many facts each relation has. Where that scan is slow, it may lag behind."""

    def wordings(self) -> Mapping[str, str]:
        """The relations that curators have worded. It is cached."""

    def entity_ids(self, limit: int, after: int | None = None) -> list[int]:
        """A page of all entities' ids, in order. Ids are hashes, so a page is a fair sample."""

    def load(
        self,
        source: str,
        triples: Iterable[Triple],
        *,
        replace: bool = False,
        force: bool = False,
        who: str | None = None,
    ) -> Written:
        """Publish all of `triples` or, if anything raises, none.

        `replace` retracts what the source no longer has. Over half of it needs `force`.
        """

    def unload(self, source: str, *, who: str | None = None) -> Written: ...

    def edit(self, requests: "Sequence[Request]", *, dry_run: bool = False) -> "list[Edited]":
        """Make a change of each request, and publish all of them or none."""

    def history(
        self,
        limit: int,
        before: int | None = None,
        about: Collection[tuple[str, str]] | None = None,
    ) -> "list[Change]":
        """Latest first. `about` holds subjects such as `("fact", id)` and `("entity", id)`."""

    def change(self, change: int) -> "Change": ...

    def keep(
        self, kind: str, bodies: Mapping[str, str | None], summary: str, who: str | None = None
    ) -> int:
        """Write notes by name, or delete them with None. Gives the revision.

        The history has the summary and not the bodies, so this can't be undone.
        """

    def notes(self, kind: str, limit: int, after: str | None = None) -> dict[str, str]:
        """A page of the notes of one kind, in order of name."""

    def notes_named(self, kind: str, names: Collection[str]) -> dict[str, str]: ...

    def scan(self, *, still: bool = False) -> "AbstractContextManager[Scan]":
        """Read everything. With `still`, writers wait, so all of it is of one revision."""

    def drafting(self) -> "AbstractContextManager[Draft]":
        """The turn to write, for code in this package that puts rows of its own."""

    def shared(self) -> AbstractContextManager[None]:
        """Let other processes on this machine reach an embedded store through this one."""

    def close(self) -> None: ...
