"""Edits of facts. Each gives the edit in full, as another store could apply it, and its fact."""

from graph_store.claims import Ruling, asserted, source_weights, standing
from graph_store.columns import StoredFact
from graph_store.curation.edits import (
    Add,
    Allow,
    Correct,
    Edit,
    End,
    Restore,
    Retract,
    Reweight,
)
from graph_store.curation.finding import conflict, fact_of, survivor_of
from graph_store.curation.workspace import Workspace
from graph_store.errors import InvalidInputError
from graph_store.ids import format_id

Done = tuple[Edit, StoredFact]


def add(space: Workspace, edit: Add) -> Done:
    row = _stated(space, edit.head, edit.relation, edit.tail)
    _assert(space, row, edit.weight)
    return edit.model_copy(update=dict(space.statement(row))), row


def retract(space: Workspace, edit: Retract) -> Done:
    row = fact_of(space, edit.fact)
    space.rule(row, retracted=True)
    return _in_full(space, edit, row)


def restore(space: Workspace, edit: Restore) -> Done:
    row = fact_of(space, edit.fact)
    ruling = Ruling.decode(row.curation)
    if ruling.retracted:
        # If its sources have dropped it meanwhile, it stands on the curator's word.
        space.rule(row, retracted=False, added=ruling.added or not asserted(row.claims, None))
    return _in_full(space, edit, row)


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
    new = _stated(
        space, edit.head or was.head, edit.relation or old.relation, edit.tail or was.tail
    )
    if new.id == old.id:
        raise InvalidInputError("A correction needs a head, relation or tail that differs.")
    ruling, stood = Ruling.decode(old.curation), standing(old.claims, old.curation)
    if not (ruling.retracted and new.live):  # Otherwise it has been corrected so already.
        _not_retracted(space, old)
        space.rule(old, retracted=True)
        inherited = stood.weight if stood and stood.weight != 1 and not new.live else None
        amends = {*source_weights(old.claims), *ruling.amends}
        _assert(space, new, inherited if edit.weight is None else edit.weight, amends)
    return edit.model_copy(update={"fact": was, **dict(space.statement(new))}), new


def _stated(space: Workspace, head: End, relation: str, tail: End) -> StoredFact:
    ends = [survivor_of(space, end, create=True) for end in (head, tail)]
    if relation.startswith("~"):  # As in a file, this is the fact from its other end.
        relation, ends = relation[1:].strip(), ends[::-1]
    if not relation or relation.startswith("~"):
        raise InvalidInputError("A relation needs a name, after one ~ at most.")
    return space.between(ends[0], relation, ends[1])


def _assert(
    space: Workspace, row: StoredFact, weight: float | None, amends: set[str] | None = None
) -> None:
    ruling = Ruling.decode(row.curation)
    space.rule(
        row,
        retracted=False,
        added=True,
        weight=ruling.weight if weight is None else weight,
        amends=tuple(sorted({*ruling.amends, *(amends or ())})),
    )


def _not_retracted(space: Workspace, row: StoredFact) -> StoredFact:
    if Ruling.decode(row.curation).retracted:
        problem = f"{space.text(row)!r} was retracted"
        raise conflict(space, ("fact", format_id(row.id)), problem, "Restore it first")
    return row


def _in_full(space: Workspace, edit: Edit, row: StoredFact) -> Done:
    return edit.model_copy(update={"fact": space.statement(row)}), row
