"""What the readers give, beside the store's own triples."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Utterance(NamedTuple):
    role: Literal["user", "assistant"]
    text: str


class GoldStep(NamedTuple):
    """A step by name, in the direction walked. `reverse` if that is against the stored fact."""

    start: str
    relation: str
    reverse: bool
    end: str


@dataclass(frozen=True)
class Example:
    """A dialogue so far, and what its next turn should draw on: a path, or only its ends."""

    group: str
    """The same for all examples of one conversation, so that no split divides it."""
    dialogue: tuple[Utterance, ...]
    start: str | None
    path: tuple[GoldStep, ...] = ()
    answers: tuple[str, ...] = ()
    reply: str | None = None
