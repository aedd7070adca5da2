"""What the history says of a change."""

from typing import Any, Literal

from pydantic import Field

from graph_store.curation.edits import Edit, Record

Subject = Literal["fact", "entity", "wording", "decision"]


class Effect(Record):
    kind: Subject
    id: str = Field(description="A fact's or an entity's id, a relation, or a review item.")
    text: str
    before: dict[str, Any]
    after: dict[str, Any]


class Change(Record):
    id: int = Field(description="The revision that it made.")
    uid: str = Field(description="The same in every store that it is applied to.")
    time: str
    who: str
    why: str = ""
    action: str = Field(description="An edit's `op`, `batch`, `load`, `replace`, `unload`...")
    summary: str
    edits: tuple[Edit, ...] = ()
    effects: tuple[Effect, ...] = ()
    undoes: int | None = None
    undone_by: int | None = None


class Edited(Record):
    change: int | None = Field(
        description="If nothing differed, the change that made it so. Null for a dry run."
    )
    revision: int
    changed: bool = Field(description="False if it was so already, or the key was used before.")
    summary: str
    facts: tuple[str, ...] = Field(description="The id of the fact that each edit ended with.")
    entities: tuple[str, ...] = Field(description="Likewise, for edits of entities.")
    effects: tuple[Effect, ...]


class Cell(Record):
    """What a change overwrote. Two changes conflict if they write the same cell."""

    kind: Subject
    id: str
    field: str = ""
    before: Any = None


class Entry(Record):
    """A change as it is stored."""

    change: Change
    digest: str = ""
    """Of the edits as they were asked for, to tell a retry from a key that was used again."""
    facts: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
