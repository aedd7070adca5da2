"""Putting back what a change overwrote, and refusing when a later change is in the way."""

from collections.abc import Collection

from graph_store.curation.changes import Cell, Entry
from graph_store.curation.entity_edits import rehome
from graph_store.curation.finding import unmerged
from graph_store.curation.history import cited
from graph_store.curation.workspace import Workspace
from graph_store.errors import ConflictError, NotFoundError


def entry_to_undo(space: Workspace, change: int | str) -> Entry:
    found = (
        space.history.entry(change)
        if isinstance(change, int)
        else space.history.find("uid", change)
    )
    if found is None:
        raise NotFoundError(f"No change has the uid {change!r}. List the history to find it.")
    return found


def undo(space: Workspace, entry: Entry) -> None:
    change = entry.change
    if not change.edits:
        raise ConflictError(
            f"Only edits can be undone, and change {change.id} is none: {change.summary}. "
            "To take back a load, unload its source or load the earlier file with --replace."
        )
    if change.undone_by is not None:
        by = space.history.entry(change.undone_by).change
        raise ConflictError(f"Change {change.id} was already undone by {cited(by)}.", by.id)
    refuse_later(space, change.id, entry.cells, f"Change {change.id} can't be undone")
    moved = [each for cell in reversed(entry.cells) for each in _put_back(space, cell)]
    for cell in entry.cells:
        if cell.kind == "fact" and cell.before and (row := space.fact(int(cell.id, 16))):
            unmerged(space, row.head)
            unmerged(space, row.tail)
    for entity in moved:
        rehome(space, entity)
    # A fact that was loaded after a merge, and ruled on since, must not lose that ruling.
    reclaimed = [Cell(kind="fact", id=fact) for fact in space.facts_written()] if moved else []
    refuse_later(space, change.id, reclaimed, f"Change {change.id} can't be undone")


def refuse_later(space: Workspace, revision: int, cells: Collection[Cell], problem: str) -> None:
    """Raise if a change after `revision`, and still in force, wrote any of these cells."""
    wanted = {(cell.kind, cell.id, cell.field) for cell in cells}
    # Without its creation, an entity would vanish and take its later edits with it.
    wholly = {cell.id for cell in cells if cell.field == "created"}
    for later in space.history.since(revision, {cell[:2] for cell in wanted}):
        for cell in later.cells:
            if (cell.kind, cell.id, cell.field) in wanted or cell.id in wholly:
                [text] = (each.text for each in later.change.effects if each.id == cell.id)
                raise ConflictError(
                    f"{problem}: {text!r} was changed since by {cited(later.change)}. "
                    "Undo that first, or edit it as it is now.",
                    later.change.id,
                )


def _put_back(space: Workspace, cell: Cell) -> list[int]:
    """Gives the entities whose facts may now belong elsewhere."""
    if cell.kind == "fact":
        if row := space.fact(int(cell.id, 16)):
            space.put_fact(row._replace(curation=cell.before), claimed=True)
    elif cell.kind != "entity":
        space.put_note(cell.kind, cell.id, cell.before)
    elif cell.field == "merged_into":
        return _redirect(space, int(cell.id, 16), cell.before)
    elif ":" in cell.field:
        field, _, label = cell.field.partition(":")
        space.put_label(int(cell.id, 16), field, label, cell.before)
    else:
        space.put_field(int(cell.id, 16), cell.field, cell.before)
    return []


def _redirect(space: Workspace, entity: int, into: int | None) -> list[int]:
    was = space.profiles[entity].merged_into
    for survivor in (was, into):
        if survivor is not None:
            unmerged(space, survivor)
    space.put_field(entity, "merged_into", into)
    return [entity if was is None else was]
