"""A path as one sentence that keeps each fact's direction and each name's spelling."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from attnio.replies import concepts, english
from attnio.replies.briefing import Fact
from attnio.replies.wording import Wording, wording
from loaders.records import GoldStep

_HAS_ARTICLE = re.compile(r"(?:a|an|the) ", re.IGNORECASE)
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_DATED = english.word_set("built established founded launched opened published released")
_ONE_EACH = english.word_set(
    "age altitude capital code cost count currency date density depth elevation gender height"
    " length mass number population price salary seat size status temperature total weight width"
    " year"
)
"""A thing has one of each, so `the capital of X is Y` claims no more than the fact does."""


class _Said(NamedTuple):
    text: str
    subject: str | None
    """The name that a further `and ...` would be about."""
    last: str | None
    """The name that a further `who` or `which` would stand for."""


def path_sentence(steps: Sequence[GoldStep]) -> str:
    """Each fact is said from its head, or by its active verb, whichever way it was walked."""
    steps = _in_telling_order(steps)
    said = _clause(steps[0], opening=True)
    text = said.text
    for before, step in pairwise(steps):
        said = _continuation(said, before, step)
        text += said.text
    return with_full_stop(text)


def with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else text + "."


def _in_telling_order(steps: Sequence[GoldStep]) -> list[GoldStep]:
    """A walk back along a fact says nothing new, and one against every fact chains from its end."""
    facts: dict[Fact, GoldStep] = {}
    for step in steps:
        facts.setdefault(Fact.of(step), step)
    if all(step.reverse for step in facts.values()):
        return [GoldStep(head, relation, False, tail) for head, relation, tail in reversed(facts)]
    return list(facts.values())


def _clause(step: GoldStep, *, opening: bool = False) -> _Said:
    head, _, tail = Fact.of(step)
    said = wording(step.relation)
    if _is_one_each(said):
        return _Said(f"{'The' if opening else 'the'} {said.noun} of {head} is {tail}", None, tail)
    subject = concepts.head_phrase(step.relation, head)
    if opening and subject != head:
        subject = "A" + subject[1:]
    return _Said(f"{subject} {predicate(step.relation, tail)}", head, tail)


def _is_one_each(said: Wording) -> bool:
    if said.fixed or said.noun is None or said.predicate != f"has the {said.noun}":
        return False
    return said.noun.partition(" of ")[0].rpartition(" ")[2] in _ONE_EACH


def predicate(relation: str, tail: str) -> str:
    """All that follows the head."""
    if (said := wording(relation)).fixed:
        return f"{said.predicate} {tail}"
    words = concepts.predicate_before_verb(relation, tail) or said.predicate
    verb, the, noun = words.rpartition(" the ")
    if words.endswith((" a", " an")):
        words = words.rpartition(" ")[0]
        if not _HAS_ARTICLE.match(tail):
            words += " " + english.indefinite(tail)
    elif words in _DATED and _YEAR.fullmatch(tail):
        words = f"was {words} in"  # A bare `founded` takes a company or a year.
    elif the and verb != "has" and noun in tail.partition("(")[0].lower().split():
        words = verb if _HAS_ARTICLE.match(tail) else f"{verb} the"  # `won the Academy Award`
    return f"{words} {concepts.tail_phrase(relation, tail)}"


def _continuation(so_far: _Said, before: GoldStep, step: GoldStep) -> _Said:
    head, _, tail = Fact.of(step)
    if head == so_far.subject:
        return _Said(f" and {predicate(step.relation, tail)}", None, tail)
    if step.start == so_far.last and (chained := _chained(before, step)):
        return chained
    clause = _clause(step)
    return clause._replace(text=f", and {clause.text}")


def _chained(before: GoldStep, step: GoldStep) -> _Said | None:
    """A clause that leans on the last name, if the relations show what kind of thing that is."""
    earlier, said = wording(before.relation), wording(step.relation)
    pronoun = (earlier.head_pronoun if before.reverse else earlier.tail_pronoun) or (
        said.tail_pronoun if step.reverse else said.head_pronoun
    )
    again = step.reverse and not before.reverse and step.relation == before.relation
    if pronoun and not step.reverse:
        return _Said(f", {pronoun} {predicate(step.relation, step.end)}", None, step.end)
    if pronoun and said.active and not said.fixed:
        verb = _also(said.active) if again else said.active
        return _Said(f", {pronoun} {verb} {step.end}", None, step.end)
    if again and not _is_one_each(said) and (verb := echo(step.relation, step.start)):
        return _Said(f", as {verb} {concepts.head_phrase(step.relation, step.end)}", None, None)
    return None


def _also(verb: str) -> str:
    first, _, rest = verb.partition(" ")
    return f"{first} also {rest}" if first in ("is", "was", "has", "can") else f"also {verb}"


def echo(relation: str, tail: str) -> str:
    """The verb that stands for a whole predicate, as in `as does Alien`; empty if none is safe."""
    first, second, *_ = [*predicate(relation, tail).split(maxsplit=2), ""]
    if first == "cannot" or second == "not" or english.is_adverb(first):
        return ""
    perfect = second in ("been", "had") or (second.islower() and english.past_verb(second))
    if (first == "has" and perfect) or first in ("is", "was") or first in english.MODALS:
        return first
    if wording(relation).fixed and not _is_finite(first, second):
        return ""  # A curator's words need not open with a verb, or be English.
    return "does" if first.endswith("s") else "did"


def _is_finite(word: str, following: str) -> bool:
    return word == "has" or english.present_verb(word, following) == word
