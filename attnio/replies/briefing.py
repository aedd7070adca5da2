"""A brief from paths, and the facts and names that a brief holds."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attnio.replies.brief import Brief
from loaders.records import GoldStep, Utterance

# `Aurora (Illinois) #22` was numbered by a program, but `Mambo #5` may be a title.
_SERIAL = re.compile(r"(?<=\)) #\d+$")


class Fact(NamedTuple):
    head: str
    relation: str
    tail: str

    @classmethod
    def of(cls, step: GoldStep) -> "Fact":
        head, tail = (step.end, step.start) if step.reverse else (step.start, step.end)
        return cls(head, step.relation, tail)


def said_name(name: str) -> str:
    return _SERIAL.sub("", name)


def brief_of(dialogue: Iterable[Utterance], paths: Iterable[Sequence[GoldStep]]) -> Brief:
    """`paths` is one path or its siblings, with names as they are stored."""
    said = (
        tuple(step._replace(start=said_name(step.start), end=said_name(step.end)) for step in path)
        for path in paths
    )
    return Brief(tuple(dialogue), tuple(dict.fromkeys(said)))


def facts_of(brief: Brief) -> list[Fact]:
    return list(dict.fromkeys(Fact.of(step) for path in brief.paths for step in path))


def names_of(brief: Brief) -> list[str]:
    """In the order walked."""
    steps = (step for path in brief.paths for step in path)
    return list(dict.fromkeys(name for step in steps for name in (step.start, step.end)))
