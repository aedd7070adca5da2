"""Edits of facts. Each gives the edit in full, as another store could apply it, and its fact."""

from graph_store.claims import Ruling, asserted, source_weights, standing
from graph_store.columns import StoredFact
from graph_store.curation.edits import (
    Add,
    Allow,
    Correct,
    Edit,
    Restore,
    Retract,
    Reweight,
)
from graph_store.curation.finding import conflict, fact_of, stated
from graph_store.curation.workspace import Workspace
from graph_store.errors import InvalidInputError
from graph_store.ids import format_id

Done = tuple[Edit, StoredFact]


def add(space: Workspace, edit: Add) -> Done:
    row = stated(space, edit.head, edit.relation, edit.tail, create=True)
    _assert(space, row, edit.weight)
    return edit.model_copy(update=dict(space.statement(row))), row


def retract(space: Workspace, edit: Retract) -> Done:
    row = fact_of(space, edit.fact)
    space.rule(row, retracted=True)
    return _in_full(space, edit, row)


def restore(space: Workspace, edit: Restore) -> Done:
    row = fact_of(space, edit.fact)
    ruling = Ruling.decode(row.curation)
    # If its sources have dropped it meanwhile, it stands on the curator's word.
    added = (
        ruling.retracted and not asserted(row.claims, None) if edit.added is None else edit.added
    )
    if ruling.retracted:
        space.rule(row, retracted=False, added=ruling.added or added)
    return _in_full(space, edit.model_copy(update={"added": added}), row)


def reweight(space: Workspace, edit: Reweight) -> Done:
    row = _not_retracted(space, fact_of(space, edit.fact))
    space.rule(row, weight=edit.weight)
    return _in_full(space, edit, row)


def allow(space: Workspace, edit: Allow) -> Done:
    row = _not_retracted(space, fact_of(space, edit.fact))
    space.rule(row, allowed=True)
    return _in_full(space, edit, row)


def correct(space: Workspace, edit: Correct) -> Done:
    old = fact_of(space, edit.fact)
    was = space.statement(old)
    parts = edit.head or was.head, edit.relation or old.relation, edit.tail or was.tail
    new = stated(space, *parts, create=True)
    if new.id == old.id:
        raise InvalidInputError("A correction needs a head, relation or tail that differs.")
    ruling, stood = Ruling.decode(old.curation), standing(old.claims, old.curation)
    inherited = stood.weight if stood and stood.weight != 1 and not new.live else None
    weight = inherited if edit.weight is None else edit.weight
    amends = tuple(sorted({*source_weights(old.claims), *ruling.amends, *edit.amends}))
    if not (ruling.retracted and new.live):  # Otherwise it has been corrected so already.
        space.rule(_not_retracted(space, old), retracted=True)
        _assert(space, new, weight, amends)
    in_full = {"fact": was, **dict(space.statement(new)), "weight": weight, "amends": amends}
    return edit.model_copy(update=in_full), new


def _assert(
    space: Workspace, row: StoredFact, weight: float | None, amends: tuple[str, ...] = ()
) -> None:
    ruling = Ruling.decode(row.curation)
    space.rule(
        row,
        retracted=False,
        added=True,
        allowed=True,
        weight=ruling.weight if weight is None else weight,
        amends=tuple(sorted({*ruling.amends, *amends})),
    )


def _not_retracted(space: Workspace, row: StoredFact) -> StoredFact:
    if Ruling.decode(row.curation).retracted:
        problem = f"{space.text(row)!r} was retracted"
        raise conflict(space, ("fact", format_id(row.id)), problem, "Restore it first")
    return row


def _in_full(space: Workspace, edit: Edit, row: StoredFact) -> Done:
    return edit.model_copy(update={"fact": space.statement(row)}), row
