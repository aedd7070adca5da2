"""What a curator can ask for: the same in Python, over HTTP and in a file of changes."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag

from graph_store.aliases import MAX_NAME, clean
from graph_store.records import TABLES

MAX_EDITS = 1_000
MAX_LABELS = 1_000
_NO_NUL = r"^[^\x00]*$"


def _cleaned(text: str) -> str:
    if not (name := clean(text)):
        raise ValueError("it is blank. Give some text")
    if len(name) > MAX_NAME:
        raise ValueError(f"in Unicode's normal form it has over {MAX_NAME} characters. Shorten it")
    return name


def _phrase(text: str) -> str:
    if "{" in text or "}" in text:
        raise ValueError('give only the words between head and tail, such as "was directed by"')
    return " ".join(text.split())


Name = Annotated[str, Field(max_length=MAX_NAME, pattern=_NO_NUL), AfterValidator(_cleaned)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LABELS)]
Id = Annotated[str, Field(pattern=r"^[0-7][0-9a-f]{15}$")]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Short = Annotated[str, Field(min_length=1, max_length=200, pattern=_NO_NUL)]
Language = Annotated[str, Field(max_length=50, pattern=_NO_NUL)]
_Stored = Annotated[str, Field(max_length=MAX_NAME, pattern=_NO_NUL)]
Reason = Annotated[str, Field(max_length=10_000, pattern=_NO_NUL)]
ChangeId = Annotated[int, Field(ge=1, lt=2**62)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Identity(Record):
    """An entity in full. A store that doesn't have it yet keeps the edit for when it does."""

    id: Id
    name: Annotated[_Stored, Field(min_length=1)]
    namespace: _Stored = TABLES
    language: _Stored = ""


# So that a fault is reported for the form that was meant, and not once for each.
_FORM = Discriminator(lambda value: "(object)" if isinstance(value, dict | BaseModel) else "(text)")
_Text = Annotated[Name, Tag("(text)")]

End = Annotated[_Text | Annotated[Identity, Tag("(object)")], _FORM]
"""An id or an exact name."""


class Statement(Record):
    head: End
    relation: Name
    tail: End


FactOf = Annotated[_Text | Annotated[Statement, Tag("(object)")], _FORM]
"""A fact's id, or its three parts."""


class Add(Statement):
    """An end that no entity has as its id or name is created."""

    op: Literal["add"] = "add"
    weight: Weight | None = None


class Retract(Record):
    op: Literal["retract"] = "retract"
    fact: FactOf


class Restore(Record):
    op: Literal["restore"] = "restore"
    fact: FactOf
    added: bool | None = Field(
        default=None, description="Whether it is also asserted. By default, if no source has it."
    )


class Correct(Record):
    """Retracts a fact, and adds one that differs in the parts given."""

    op: Literal["correct"] = "correct"
    fact: FactOf
    head: End | None = None
    relation: Name | None = None
    tail: End | None = None
    weight: Weight | None = None
    amends: tuple[Reason, ...] = Field(default=(), description="More sources that it counts for.")


class Reweight(Record):
    op: Literal["reweight"] = "reweight"
    fact: FactOf
    weight: Weight | None = Field(description="Null gives it its sources' weight again.")


class Allow(Record):
    """Lets answers use a fact that is flagged as offensive."""

    op: Literal["allow"] = "allow"
    fact: FactOf


class Create(Record):
    op: Literal["create"] = "create"
    name: Name
    own_id: Name | None = Field(default=None, description="What a table's id column would hold.")
    namespace: Short = TABLES
    language: Language = ""
    aliases: Names = ()
    types: Names = ()


class Rename(Record):
    op: Literal["rename"] = "rename"
    entity: End
    name: Name


class Labels(Record):
    add_aliases: Names = ()
    remove_aliases: Names = ()
    add_types: Names = ()
    remove_types: Names = ()


class Label(Labels):
    op: Literal["label"] = "label"
    entity: End


class Merge(Record):
    op: Literal["merge"] = "merge"
    entity: End
    into: End


Phrase = Annotated[Name, Field(max_length=200), AfterValidator(_phrase)]


class Word(Record):
    op: Literal["word"] = "word"
    relation: Name
    wording: Phrase | None = Field(
        description="The words between head and tail. Null goes back to the relation's name."
    )


class Decide(Record):
    """Takes an item off the review queue, for good."""

    op: Literal["decide"] = "decide"
    item: Short
    accepted: bool


class Undo(Record):
    op: Literal["undo"] = "undo"
    change: ChangeId | Short = Field(description="A change's id, or its uid.")


Edit = Annotated[
    Add
    | Retract
    | Restore
    | Correct
    | Reweight
    | Allow
    | Create
    | Rename
    | Label
    | Merge
    | Word
    | Decide
    | Undo,
    Field(discriminator="op"),
]
Edits = Annotated[tuple[Edit, ...], Field(min_length=1, max_length=MAX_EDITS)]


class Signed(Record):
    who: Short | None = Field(default=None, description="The curator's name.")
    why: Reason = ""
    based_on: Annotated[int, Field(ge=0)] | None = Field(
        default=None, description="The revision that you saw. Overwriting a later change is a 409."
    )


class Request(Signed):
    """The edits of one change."""

    edits: Edits
    key: Short | None = Field(default=None, description="A change with this key is made only once.")
    uid: Short | None = Field(default=None, description="Of a change that was made elsewhere.")
    time: Short | None = Field(default=None, description="When that was.")
