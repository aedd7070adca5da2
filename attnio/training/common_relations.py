"""How people ask about relations that many graphs have. The wordings are model-written.

Each file in `domains` has sorts of entity, and the relations between them. A graph's relation
borrows the wordings of one that has its name.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from attnio.replies.wording import relation_words

_AUXILIARY = re.compile(r"^(?:has|is|was) (?=\w\w\w)")


class End(NamedTuple):
    """One end of a relation. In a question or phrase for it, `{}` is the other end."""

    noun: str
    examples: tuple[str, ...]
    questions: tuple[str, ...]
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class CommonRelation:
    domain: str
    names: tuple[str, ...]
    """A name with `~` runs from the tail to the head."""
    head: End
    tail: End
    many: bool
    """Whether a head has several tails."""

    def reversed(self) -> Self:
        names = tuple(name[1:] if name[0] == "~" else f"~{name}" for name in self.names)
        return type(self)(self.domain, names, self.tail, self.head, many=True)


def _read(file: Path) -> Iterator[CommonRelation]:
    domain = tomllib.loads(file.read_text(encoding="utf-8"))
    for row in domain["relations"]:
        head, tail = (
            End(
                noun,
                tuple(domain["sorts"][noun]),
                tuple(row[f"{end}_questions"]),
                tuple(row[f"{end}_phrases"]),
            )
            for end, noun in zip(("head", "tail"), row["ends"], strict=True)
        )
        yield CommonRelation(file.stem, tuple(row["names"]), head, tail, row["many"])


@cache
def common_relations() -> list[CommonRelation]:
    files = sorted(Path(__file__).with_name("domains").glob("*.toml"))
    return [relation for file in files for relation in _read(file)]


def _key(name: str) -> str:
    return _AUXILIARY.sub("", relation_words(name))


@cache
def _by_name() -> dict[str, list[CommonRelation]]:
    found: dict[str, list[CommonRelation]] = {}
    for relation in common_relations():
        for name in relation.names:
            turned = relation.reversed() if name[0] == "~" else relation
            found.setdefault(_key(name), []).append(turned)
    return found


def namesakes(relation: str) -> list[CommonRelation]:
    """The common relations with this name, each turned to run the same way as it does."""
    return _by_name().get(_key(relation), [])
