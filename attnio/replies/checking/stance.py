"""Whether a sentence stands by its claims, or denies, doubts or only asks them."""

from collections.abc import Sequence, Set
from itertools import groupby, pairwise

from attnio.replies.checking.claims import Claim
from attnio.replies.checking.clauses import Sentence, Words
from attnio.replies.checking.frames import frames
from attnio.replies.checking.tokens import NAME
from attnio.replies.checking.vocabulary import (
    AUXILIARIES,
    COMMON,
    NEGATIONS,
    SPEAKERS,
    THIRD_PERSONS,
)
from attnio.replies.english import is_verb, word_set

_DOUBTS = word_set("believe hope if maybe perhaps probably think wonder")
_BELIEFS = word_set("agree believe correct mean right so think")


def stance_fault(sentence: Sentence, claims: Sequence[Claim], own: Set[str]) -> str | None:
    """`own` has the words of the facts' relations."""
    telling = {word for word in own if word not in COMMON and is_verb(word)}
    if _has_loose_verb(sentence, claims, telling):
        return "says more than the facts do"
    negated = [c for c in claims if "not" in frames(c.link.relation).words]
    denials = sum(_denials(clause, telling) for clause in _clauses(sentence.words))
    if denials > sum("not" in claim.target.before for claim in negated):
        return "has a negation"
    if claims and sentence.words[-1] == "?" and not {"you", "about"}.intersection(sentence.words):
        return "asks a fact instead of stating it"
    for claim in claims:
        lead = [word for word in claim.subject.before if word != "that"]
        inverted = (
            lead and lead[-1] in AUXILIARIES and sentence.words[0] == lead[0] and not lead[1:]
        )
        if inverted or _DOUBTS.intersection(lead[-1:]):
            return "doubts a fact instead of stating it"
    return None


def _has_loose_verb(sentence: Sentence, claims: Sequence[Claim], verbs: Set[str]) -> bool:
    """`I directed Jaws`, or `He directed the rest`."""
    if any(a in ("i", "we", "you") and b in verbs for a, b in pairwise(sentence.words)):
        return True
    following = {word for mention in sentence.mentions for word in mention.after[:2]}
    return not claims and sentence.words[-1] != "?" and not following.isdisjoint(verbs)


def _clauses(words: Words) -> list[Words]:
    parts = groupby(words, lambda word: word in (",", "but", ".", "?"))
    return [tuple(part) for is_break, part in parts if not is_break]


def _denials(clause: Words, verbs: Set[str]) -> int:
    """`I haven't seen it` denies nothing of the facts, but `I don't think so` does."""
    if clause in (("no",), ("no", "problem")):
        return 0
    personal = SPEAKERS.intersection(clause) and not _BELIEFS.intersection(clause)
    if (
        personal
        and sum(w == NAME or w in THIRD_PERSONS for w in clause) < 2
        and verbs.isdisjoint(clause)
    ):
        return 0
    return sum(word in NEGATIONS for word in clause)
