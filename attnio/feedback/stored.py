"""A mark as the store keeps it. This is the only place where a dialogue is stored."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from attnio.schema import Message, Named, Turn
from graph_store.store import Store

KIND = "feedback"
ERASED = "{}"
"""Stands in for a mark while it is being removed."""
_PAGE = 500

Rating = Literal["good", "bad"]


class MarkedFact(Message):
    """A fact as it was when it was marked. Its ends let the mark follow a merge."""

    id: str
    head: Named
    relation: str
    tail: Named
    wrong: bool = Field(description="The user said that it is untrue.")


class Mark(Message):
    id: str
    time: str
    who: str
    rating: Rating
    dialogue: list[Turn]
    start: str | None = Field(description="The id of the path's first entity, if it was given.")
    facts: list[MarkedFact] = Field(description="The path, in the order walked.")


def all_marks(store: Store) -> Iterator[Mark]:
    """In order of id."""
    after = None
    while page := store.notes(KIND, _PAGE, after):
        yield from (Mark.model_validate_json(body) for body in page.values() if body != ERASED)
        after = list(page)[-1]
