"""What analysis finds, and the ids of items. An id holds all that is needed to act on it."""

from typing import Literal, NamedTuple, get_args

from graph_store.errors import NotFoundError
from graph_store.ids import format_id, parse_id

Kind = Literal["duplicate", "misfit", "contradiction", "marked", "offensive", "proposal"]
KINDS: tuple[Kind, ...] = get_args(Kind)
LONGEST_CYCLE = 8
_SUBJECTS = {"duplicate": range(2, 3), "contradiction": range(1, LONGEST_CYCLE + 1)}


class ItemId(NamedTuple):
    kind: Kind
    subjects: tuple[int, ...]
    """A duplicate's two entities in order of id. Otherwise facts, the most doubtful first."""

    def __str__(self) -> str:
        return "-".join([self.kind, *map(format_id, self.subjects)])

    @classmethod
    def parse(cls, text: str) -> "ItemId":
        kind, *parts = str(text).split("-", LONGEST_CYCLE + 1)
        subjects = tuple(dict.fromkeys(n for n in map(parse_id, parts) if n is not None))
        if kind in KINDS and len(parts) == len(subjects) in _SUBJECTS.get(kind, range(1, 2)):
            return cls(kind, subjects)
        raise unknown_item(text)


class Finding(NamedTuple):
    kind: Kind
    subjects: tuple[int, ...]
    entities: tuple[int, ...]
    """When one of these is edited, the finding is worked out again."""
    likelihood: float
    exposure: float
    reason: str

    @property
    def id(self) -> ItemId:
        return ItemId(self.kind, self.subjects)

    @property
    def score(self) -> float:
        return round(self.likelihood * self.exposure, 6)


def unknown_item(text: str) -> NotFoundError:
    return NotFoundError(f"The review queue has no item {text!r:.160}. List it again for the ids.")
