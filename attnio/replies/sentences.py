"""A path as one sentence that keeps each fact's direction and each name's spelling."""

import re
from collections.abc import Sequence
from itertools import pairwise

from attnio.replies import english
from attnio.replies.wording import wording
from loaders.records import GoldStep

_HAS_ARTICLE = re.compile(r"(?:a|an|the) ", re.IGNORECASE)
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_DATED = frozenset({"built", "established", "founded", "launched", "published", "released"})


def path_sentence(steps: Sequence[GoldStep]) -> str:
    steps = _without_returns(steps)
    text, subject, last = _clause(steps[0]), *_ends(steps[0])
    for before, step in pairwise(steps):
        more, subject, last = _continuation(before, step, subject, last)
        text += more
    return text if text.endswith((".", "!", "?")) else text + "."


def _ends(step: GoldStep) -> tuple[str, str]:
    """The fact's head and tail."""
    return (step.end, step.start) if step.reverse else (step.start, step.end)


def _without_returns(steps: Sequence[GoldStep]) -> list[GoldStep]:
    """A walk back along a fact says nothing new."""
    facts: dict[tuple[str, str, str], GoldStep] = {}
    for step in steps:
        facts.setdefault((step.relation, *_ends(step)), step)
    return list(facts.values())


def _clause(step: GoldStep) -> str:
    head, tail = _ends(step)
    return f"{head} {_said_of(wording(step.relation).predicate, tail)}"


def _said_of(predicate: str, tail: str) -> str:
    if predicate.endswith((" a", " an")):
        predicate = predicate.rpartition(" ")[0]
        if not _HAS_ARTICLE.match(tail):
            predicate += " " + english.indefinite(tail)
    elif predicate in _DATED and _YEAR.fullmatch(tail):
        predicate = f"was {predicate} in"  # A bare `founded` takes a company or a year.
    return f"{predicate} {tail}"


def _continuation(
    before: GoldStep, step: GoldStep, subject: str | None, last: str | None
) -> tuple[str, str | None, str | None]:
    """What a step adds, then the subject and the last name that the next step may lean on."""
    said, earlier = wording(step.relation), wording(before.relation)
    head, tail = _ends(step)
    if head == subject:
        return f" and {_said_of(said.predicate, tail)}", None, tail
    if step.start == last:
        pronoun = earlier.tail_pronoun or (said.tail_pronoun if step.reverse else said.head_pronoun)
        again = step.reverse and not before.reverse and step.relation == before.relation
        if pronoun and not step.reverse:
            return f", {pronoun} {_said_of(said.predicate, tail)}", None, tail
        if pronoun and said.active:
            verb = _also(said.active) if again else said.active
            return f", {pronoun} {verb} {head}", None, head
        if again and subject and (verb := _echo(said.predicate)):
            return f", as {verb} {head}", None, None
    return f", and {_clause(step)}", head, tail


def _also(verb: str) -> str:
    first, _, rest = verb.partition(" ")
    return f"{first} also {rest}" if first in ("is", "has", "can") else f"also {verb}"


def _echo(predicate: str) -> str:
    """The verb that stands for a whole predicate, as in `as does Alien`; empty if none is safe."""
    first, _, rest = predicate.partition(" ")
    second = rest.partition(" ")[0]
    if first == "cannot" or second == "not" or english.is_adverb(first):
        return ""
    perfect = first == "has" and (second in ("been", "had") or english.past_verb(second))
    if perfect or first in ("is", "was") or first in english.MODALS:
        return first
    return "does" if first.endswith("s") else "did"
