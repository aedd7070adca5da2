"""Edits in a line, for the history."""

from collections import Counter
from collections.abc import Sequence

from graph_store.curation import edits
from graph_store.curation.edits import Edit, Identity, Statement


def summary(batch: Sequence[Edit]) -> str:
    if len(batch) == 1:
        return _line(batch[0])
    counts = ", ".join(f"{count} {op}" for op, count in Counter(e.op for e in batch).items())
    return f"{len(batch)} edits: {counts}"


def _line(edit: Edit) -> str:
    match edit:
        case edits.Add():
            return f"add {_said(edit)}"
        case edits.Correct():
            parts = " | ".join(map(_said, (edit.head, edit.relation, edit.tail)))
            return f"correct {_said(edit.fact)} to {parts}"
        case edits.Reweight():
            weight = "its sources' weight" if edit.weight is None else f"{edit.weight:g}"
            return f"reweight {_said(edit.fact)} to {weight}"
        case edits.Retract() | edits.Restore() | edits.Allow():
            return f"{edit.op} {_said(edit.fact)}"
        case edits.Create():
            return f"create {edit.name}"
        case edits.Rename():
            return f"rename {_said(edit.entity)} to {edit.name}"
        case edits.Label():
            added = [f"+{label}" for label in (*edit.add_aliases, *edit.add_types)]
            removed = [f"-{label}" for label in (*edit.remove_aliases, *edit.remove_types)]
            return f"label {_said(edit.entity)}: {', '.join(added + removed):.200}"
        case edits.Merge():
            return f"merge {_said(edit.entity)} into {_said(edit.into)}"
        case edits.Word():
            return f"word {edit.relation} as {edit.wording or 'its name says'}"
        case edits.Decide():
            return f"{'accept' if edit.accepted else 'reject'} review item {edit.item}"
        case edits.Undo():
            return f"undo change {edit.change}"


def _said(part: Statement | Identity | str | None) -> str:
    if isinstance(part, Statement):
        return f"{_said(part.head)} | {part.relation} | {_said(part.tail)}"
    return part.name if isinstance(part, Identity) else part or ""
