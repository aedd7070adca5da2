"""What the words around two neighbouring mentions can be read to say."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attnio.replies.checking.clauses import Mention, Words
from attnio.replies.checking.frames import Frame, frames
from attnio.replies.checking.tokens import NAME
from attnio.replies.checking.vocabulary import COMMON, FILLERS, JOINTS, SPEAKERS
from attnio.replies.english import PREPOSITIONS

_SKIPPED = FILLERS | JOINTS | {"be"}


class Link(NamedTuple):
    relation: str
    head_first: bool
    joint: Words = ()
    """What leads from the earlier mention to the words that matched."""


def links(first: Mention, second: Mention, relations: Iterable[str]) -> Iterator[Link]:
    gap = second.before
    starts = [0, *(place for place, word in enumerate(gap) if place and word in JOINTS)]
    present = {*first.before, *gap, *second.after}
    for relation in relations:
        known = frames(relation)
        for frame, head_first in known.head_first.items():
            if not all(map(present.issuperset, frame)):
                continue
            for start in starts if frame.between else [0]:
                if _fits(frame, first.before, gap[start:], second.after, known.words):
                    yield Link(relation, head_first, gap[: start + 2])
                    break
            if _is_displaced(frame, first, second, known.words):
                yield Link(relation, not head_first, ("which",))


def _fits(frame: Frame, before: Words, between: Words, after: Words, own: frozenset[str]) -> bool:
    if not frame.before and before[-1:] == ("of",) and SPEAKERS.isdisjoint(before):
        return False  # `The boss of Ann reports to Bo` is not about Ann.
    if not any(frame):
        return not between
    if not frame.between and not ("be" in between or between == (",",)):
        return False
    if not frame.between and {"and", "but"}.intersection(between):
        return False
    return (
        _rest(frame.between, between, own) == ()
        and _rest(frame.before[::-1], before[::-1], own) is not None
        and _closes(frame.after, after, own)
    )


def _is_displaced(frame: Frame, first: Mention, second: Mention, own: frozenset[str]) -> bool:
    """`Jaws, which Spielberg directed` and `Directed by Spielberg, Jaws` turn a frame round."""
    if frame.before or frame.after or set(frame.between) <= _SKIPPED | PREPOSITIONS | {"'s"}:
        return False
    if second.before == (",",) and first.before and first.before[0] != "be":
        return _rest(frame.between, first.before, own) == ()
    clause = second.after[: second.after.index(",")] if "," in second.after else second.after
    relative = bool({"that", "which", "who"}.intersection(second.before))
    return relative and _rest((), second.before, own) == () == _rest(frame.between, clause, own)


def _closes(wanted: Words, after: Words, own: frozenset[str]) -> bool:
    """`Bo is Ann's manager` is whole, but `Bo is Ann's manager's friend` goes on."""
    if not wanted:
        return after[:1] != ("'s",)
    rest = _rest(wanted, after, own)
    return rest is not None and {NAME, "'s", "of", "to", "with"}.isdisjoint(rest[:1])


def _rest(wanted: Words, words: Words, own: frozenset[str]) -> Words | None:
    """What is left from the first word that matters, after `wanted`. None if that isn't there."""
    found = 0
    for place, word in enumerate(words):
        if found < len(wanted) and word == wanted[found]:
            found += 1
        elif word not in _SKIPPED and not _is_apposition(words, place, own):
            return words[place:] if found == len(wanted) else None
    return () if found == len(wanted) else None


def _is_apposition(words: Words, place: int, own: frozenset[str]) -> bool:
    """The noun in `was written by the author X` or in `is an author who wrote`."""
    before, word, after = ("", *words, "")[place : place + 3]
    if word not in own or word in COMMON or before in ("'s", "have"):
        return False
    if word.endswith(("er", "or", "ess", "ist")):
        return after in JOINTS or bool(before and not after)
    return before in PREPOSITIONS and not after
