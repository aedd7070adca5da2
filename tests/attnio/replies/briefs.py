"""Briefs from a short notation: `Jaws > ~sequel_of > Jaws 2`, with `|` between siblings' ends."""

from attnio.replies.brief import Brief
from loaders.records import GoldStep, Utterance


def path(text):
    parts = text.split(" > ")
    return tuple(
        GoldStep(start, relation.lstrip("~"), relation.startswith("~"), end)
        for start, relation, end in zip(parts[::2], parts[1::2], parts[2::2], strict=False)
    )


def dialogue(*turns):
    roles = ("assistant", "user")
    return tuple(Utterance(roles[(len(turns) - n) % 2], text) for n, text in enumerate(turns))


def brief(walk, *turns):
    stem, _, ends = walk.rpartition(" > ")
    return Brief(dialogue(*turns), tuple(path(f"{stem} > {end}") for end in ends.split(" | ")))
