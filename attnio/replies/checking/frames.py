"""Every way that the check knows to say a relation, and which end comes first in each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from attnio.replies import concepts, english
from attnio.replies.brief import Brief
from attnio.replies.briefing import facts_of
from attnio.replies.checking.clauses import Words, sentences
from attnio.replies.checking.paraphrases import FAMILIES, as_class, as_noun
from attnio.replies.checking.tokens import lemma, tokens
from attnio.replies.sentences import predicate
from attnio.replies.wording import relation_words, wording

_MUTUAL = english.word_set(
    "adjacent adjoin antonym border collaborate colleague compatible cousin dated different"
    " distinct equal equivalent friend friends identical interact interacts borders adjoins married"
    " near neighbor neighbour opposite partner related sibling similar spouse synonym teammate twin"
)
_NEEDLESS = english.word_set("celebrity current main musical name official primary total")
_DOERS = english.word_set("captain chair coach head host mentor sponsor")
"""Nouns that are their own verbs."""


class Frame(NamedTuple):
    """The words around two mentions."""

    before: Words
    between: Words
    after: Words


@dataclass(frozen=True)
class Frames:
    head_first: dict[Frame, bool]
    words: frozenset[str]
    mutual: bool
    """Whether the fact is as true the other way round."""


@lru_cache(1 << 12)
def frames(relation: str) -> Frames:
    said = [w for w in wording(relation).predicate.split() if w not in english.PREPOSITIONS]
    mutual = _MUTUAL.intersection(said[-1:])  # `has the friend`, but not `has the friend count`
    together = [f"X and Y are {word}" for word in mutual]
    found = _parsed([*_own_wordings(relation), *together])
    own, words = dict(found), {lemma(word) for word in relation_words(relation).split()}
    for same, whole, extra in _families():
        shared = next((frame for frame in own if frame in same), None)
        if shared is not None:
            agrees = own[shared] == same[shared]
            found = {frame: first == agrees for frame, first in whole.items()} | found
            words.update(extra)
    words.update(word for frame in found for part in frame for word in part)
    name = wording(relation).predicate if wording(relation).fixed else relation.replace("_", " ")
    words.update(token.word for token in tokens(name, []))
    return Frames(found, frozenset(words), bool(mutual))


def own_words(brief: Brief) -> set[str]:
    """All that the brief's relations can be said with."""
    return {word for fact in facts_of(brief) for word in frames(fact.relation).words}


@cache
def _families() -> list[tuple[dict[Frame, bool], dict[Frame, bool], list[str]]]:
    return [(_parsed(f.same), _parsed(f.same + f.implied), f.words) for f in FAMILIES]


def _own_wordings(relation: str) -> Iterator[str]:
    said = wording(relation)
    # A year or a verb as the tail changes the predicate.
    for tail in ("Y", "1999", "eat"):
        yield f"X {predicate(relation, tail).removesuffix(tail)} Y"
    if said.active:
        yield f"Y {said.active} X"
    verb, the, noun = said.predicate.rpartition(" the ")
    if (
        the
        and verb not in ("has", "had", "has had")
        and noun.split()[-1] not in english.PREPOSITIONS
    ):
        yield from (f"X {verb} Y", f"X {verb} the {noun} of Y")
    if concepts.tail_phrase(relation, "oven") != "oven" and said.predicate.startswith("can be"):
        yield "you can find X in Y"
    if said.noun:
        yield from _as_attribute(said.noun)
    for name, owner, holder in ((said.noun, "X", "Y"), (said.role, "Y", "X")):
        for form in _noun_forms(name) if name else ():
            yield from as_noun(form, owner, holder)
            yield from (f"{holder} {verb} {owner}" for verb in _verbs_of(form))
            if not english.is_verb(form) and lemma(form) == form:
                yield f"the {owner} {form} is {holder}"


def _as_attribute(noun: str) -> Iterator[str]:
    counted = noun.removeprefix("number of ").removesuffix(" count")
    event = re.sub(r"^(?:date|year|place) of | (?:date|year|place)$", "", noun)
    if counted != noun:
        yield from (f"X has Y {counted}", f"there are Y {counted} in X")
    elif event != noun:
        yield f"X was {event.removesuffix('ion').removesuffix('ing').removesuffix('e')}ed in Y"
    elif not noun.endswith(("er", "or")):
        yield from as_class(noun)


def _noun_forms(noun: str) -> list[str]:
    """`place of birth` is also `birth place`, and `leader name` is `leader`."""
    thing, of, kind = noun.partition(" of ")
    short = " ".join(word for word in noun.split() if word not in _NEEDLESS)
    first, _, last = noun.rpartition(" ")
    turned = f"{kind} {thing}" if of else f"{last} of {first}" if first else noun
    return list(dict.fromkeys([noun, short or noun, turned]))


def _verbs_of(noun: str) -> list[str]:
    if noun in _DOERS:
        return [noun]
    if " " in noun or not noun.endswith(("er", "or")):
        return []
    past = noun[:-2] + "ed"
    return [past] if lemma(past) != past else [noun[:-2]] * english.is_verb(noun[:-2])


def _doers_of(verb: str) -> list[str]:
    stem = verb.removesuffix("e")
    nouns = [stem + "er", stem + "or", stem.removesuffix("y") + "ier"]
    return [verb] if verb in _DOERS else [noun for noun in nouns if lemma(noun) == noun]


def _parsed(wordings: list[str]) -> dict[Frame, bool]:
    """With each verb's other voice and its doer. Where two ways collide, the earlier one holds."""
    found: dict[Frame, bool] = {}
    for frame, head_first in filter(None, map(_frame, wordings)):
        found.setdefault(frame, head_first)
    for (before, words, after), head_first in list(found.items()):
        if before or after or not words or words[0] in {"be", "have", "'s", *english.PREPOSITIONS}:
            continue
        passive = words[-1] == "by"
        if len(words) - passive == 1 or words[-1] in ("to", "on"):
            found.setdefault(
                Frame((), words[:-1] if passive else (*words, "by"), ()), not head_first
            )
        if len(words) - passive == 1 and english.is_verb(words[0]):
            ends = "XY" if passive == head_first else "YX"
            nouns = [way for noun in _doers_of(words[0]) for way in as_noun(noun, *ends)]
            found = dict(filter(None, map(_frame, nouns))) | found
    return found


@lru_cache(1 << 14)
def _frame(text: str) -> tuple[Frame, bool] | None:
    read = [token for token in tokens(text, ["X", "Y"]) if token.word not in ".?"]
    mentions = [m for sentence in sentences(read) for m in sentence.mentions if m.names]
    if len(mentions) != 2:
        return None
    first, second = mentions
    parts = (first.before, second.before, second.after)
    bare = Frame(*(tuple(word for word in part if word != "be") for part in parts))
    # `Is` goes without saying in `Jaws, directed by`, but not where it is all that is said.
    return (bare if any(bare) else Frame(*parts)), first.names == ["X"]
