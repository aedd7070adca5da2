"""`AttnIO.curation`: every edit, and the history."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from attnio.curation import history, journal
from attnio.curation.history import ChangePage, ChangeQuery
from attnio.validation import OneOrMore, checked, listed
from graph_store.curation import edits as ops
from graph_store.curation.changes import Change, Edited
from graph_store.curation.edits import Edit, Request
from graph_store.store import Store

FactOf = str | tuple[str, str, str]
"""A fact's id, or its head, relation and tail."""


class Signing(TypedDict, total=False):
    who: str | None
    why: str
    key: str | None
    based_on: int | None
    dry_run: bool


def submit(store: Store, edits: Iterable[Edit | Mapping[str, Any]], signing: Signing) -> Edited:
    fields = {name: value for name, value in signing.items() if name != "dry_run"}
    request = checked(Request, edits=edits, **fields)
    return store.edit([request], dry_run=signing.get("dry_run", False))[0]


class Curator:
    """An entity is given by its id or its exact name. Each call is one change."""

    def __init__(self, store: Callable[[], Store]) -> None:
        self._store = store

    def add(
        self,
        head: str,
        relation: str,
        tail: str,
        weight: float | None = None,
        **signing: Unpack[Signing],
    ) -> Edited:
        """Assert a fact. An end or a relation that the graph lacks is created."""
        return self._one(ops.Add, signing, head=head, relation=relation, tail=tail, weight=weight)

    def retract(self, fact: FactOf, **signing: Unpack[Signing]) -> Edited:
        return self._one(ops.Retract, signing, fact=_fact(fact))

    def restore(self, fact: FactOf, **signing: Unpack[Signing]) -> Edited:
        return self._one(ops.Restore, signing, fact=_fact(fact))

    def correct(
        self,
        fact: FactOf,
        *,
        head: str | None = None,
        relation: str | None = None,
        tail: str | None = None,
        weight: float | None = None,
        **signing: Unpack[Signing],
    ) -> Edited:
        """Retract a fact, and add one that differs in the parts given."""
        parts = {"head": head, "relation": relation, "tail": tail, "weight": weight}
        return self._one(ops.Correct, signing, fact=_fact(fact), **parts)

    def reweight(self, fact: FactOf, weight: float | None, **signing: Unpack[Signing]) -> Edited:
        """None gives a fact its sources' weight again."""
        return self._one(ops.Reweight, signing, fact=_fact(fact), weight=weight)

    def allow(self, fact: FactOf, **signing: Unpack[Signing]) -> Edited:
        """Let answers use a fact that is flagged as offensive."""
        return self._one(ops.Allow, signing, fact=_fact(fact))

    def create(
        self,
        name: str,
        *,
        aliases: OneOrMore = (),
        types: OneOrMore = (),
        own_id: str | None = None,
        **signing: Unpack[Signing],
    ) -> Edited:
        """`own_id` is what a table's id column would hold. A namesake needs one."""
        labels = {"aliases": listed(aliases), "types": listed(types)}
        return self._one(ops.Create, signing, name=name, own_id=own_id, **labels)

    def rename(self, entity: str, name: str, **signing: Unpack[Signing]) -> Edited:
        """The name that its source gave stays as an alias."""
        return self._one(ops.Rename, signing, entity=entity, name=name)

    def label(
        self,
        entity: str,
        *,
        add_aliases: OneOrMore = (),
        remove_aliases: OneOrMore = (),
        add_types: OneOrMore = (),
        remove_types: OneOrMore = (),
        **signing: Unpack[Signing],
    ) -> Edited:
        return self._one(
            ops.Label,
            signing,
            entity=entity,
            add_aliases=listed(add_aliases),
            remove_aliases=listed(remove_aliases),
            add_types=listed(add_types),
            remove_types=listed(remove_types),
        )

    def merge(self, entity: str, into: str, **signing: Unpack[Signing]) -> Edited:
        """Give a duplicate's facts, names and types to another entity, and leave a redirect."""
        return self._one(ops.Merge, signing, entity=entity, into=into)

    def word(self, relation: str, wording: str | None, **signing: Unpack[Signing]) -> Edited:
        """Set the words that stand between head and tail. None goes back to the name."""
        return self._one(ops.Word, signing, relation=relation, wording=wording)

    def apply(
        self, edits: Sequence[Edit | Mapping[str, Any]], **signing: Unpack[Signing]
    ) -> Edited:
        """A batch, as one change: all of it or nothing."""
        return submit(self._store(), edits, signing)

    def undo(self, change: int, **signing: Unpack[Signing]) -> Edited:
        return self._one(ops.Undo, signing, change=change)

    def changes(
        self,
        *,
        entity: str | None = None,
        fact: str | None = None,
        limit: int = 50,
        before: int | None = None,
    ) -> ChangePage:
        """A page of the history, latest first. `before` is the last page's `next`."""
        query = checked(ChangeQuery, entity=entity, fact=fact, limit=limit, before=before)
        return history.changes(self._store(), query)

    def change(self, change: int) -> Change:
        return self._store().change(change)

    def export_changes(self) -> str:
        """Every edit so far, as JSON lines that `import_changes` applies to any store."""
        return journal.export(self._store())

    def import_changes(self, text: str | bytes, *, dry_run: bool = False) -> journal.Imported:
        """Apply all of the lines or none. A change that this store has already is skipped."""
        return journal.apply(self._store(), text, dry_run=dry_run)

    def _one(self, kind: type[Edit], signing: Signing, **fields: object) -> Edited:
        return self.apply([checked(kind, **fields)], **signing)


def _fact(fact: FactOf) -> object:
    if isinstance(fact, tuple | list) and len(fact) == 3:
        return dict(zip(("head", "relation", "tail"), fact, strict=True))
    return fact
