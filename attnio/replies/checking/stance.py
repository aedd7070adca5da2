"""Whether a sentence stands by its claims, or denies, doubts or only asks them."""

from collections.abc import Sequence
from itertools import groupby

from attnio.replies.checking.claims import Claim
from attnio.replies.checking.clauses import Sentence, Words
from attnio.replies.checking.frames import frames
from attnio.replies.checking.tokens import NAME
from attnio.replies.checking.vocabulary import AUXILIARIES, NEGATIONS, SPEAKERS
from attnio.replies.english import word_set

_DOUBTS = word_set("guess hope if maybe perhaps probably wonder")
_BELIEFS = word_set("agree believe correct mean right say so think")


def stance_fault(sentence: Sentence, claims: Sequence[Claim]) -> str | None:
    negated = [c for c in claims if "not" in frames(c.link.relation).words]
    denials = sum(_denials(clause, bool(claims)) for clause in _clauses(sentence.words))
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


def _clauses(words: Words) -> list[Words]:
    parts = groupby(words, lambda word: word in (",", "but", ".", "?"))
    return [tuple(part) for is_break, part in parts if not is_break]


def _denials(clause: Words, in_claim: bool) -> int:
    """`I haven't seen it` denies nothing of the facts, but `I don't think so` does."""
    if clause in (("no",), ("no", "problem")):
        return 0
    personal = SPEAKERS.intersection(clause) and not _BELIEFS.intersection(clause)
    if personal and not (in_claim and NAME in clause):
        return 0
    return sum(word in NEGATIONS for word in clause)
