"""Which of a brief's facts a text states, and whether it joins their entities in any other way."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from attnio.replies.briefing import Fact
from attnio.replies.checking.clauses import Mention, Sentence, Words
from attnio.replies.checking.frames import frames
from attnio.replies.checking.links import Link, links
from attnio.replies.checking.vocabulary import ADVERBS, AUXILIARIES, FILLERS, JOINTS, SPEAKERS
from attnio.replies.english import PREPOSITIONS, word_set
from attnio.replies.wording import wording

_LISTING = word_set(", and also")
_RELATIVES = word_set("that where which who")
_AGAIN = word_set("also another other same too")
_UNLIKE = {"who": word_set("it its"), "which": word_set("he her him his she")}


class FaultError(Exception):
    """The text says something that the facts don't."""


class Claim(NamedTuple):
    subject: Mention
    link: Link
    target: Mention


class Reading:
    """Reads sentences in order, and gathers the facts that they state."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self.facts = facts
        self.stated: set[Fact] = set()
        self._relations = list(dict.fromkeys(fact.relation for fact in facts))
        mirrored = {Fact(*f[::-1]): f for f in facts if frames(f.relation).mutual}
        self._true = mirrored | {fact: fact for fact in facts}
        self._named: list[list[str]] = []
        self._last: Claim | None = None

    def read(self, sentence: Sentence) -> list[Claim]:
        mentions = self._listed(sentence.mentions)
        self._named += [mention.names for mention in mentions if mention.names]
        claims: list[Claim] = []
        if mentions and (echoed := self._echo(mentions[0])):
            claims.append(echoed)
        for first, second in pairwise(mentions):
            claim = self._claim(first, second, claims) or self._echo(second)
            if claim:
                claims.append(claim)
                self._last = claim
            elif not self._is_talk(first, second):
                raise FaultError(f"says of {_called(second)} what no fact does")
        return claims

    def _listed(self, mentions: Iterable[Mention]) -> list[Mention]:
        """Names in a list become one mention, if the facts treat them alike."""
        merged: list[Mention] = []
        for mention in mentions:
            last = merged[-1] if merged else None
            joined = mention.before and _LISTING.issuperset(mention.before)
            if last and joined and self._are_alike(last, mention):
                merged[-1] = Mention(last.names + mention.names, last.before, mention.after)
            else:
                merged.append(mention)
        return merged

    def _are_alike(self, first: Mention, second: Mention) -> bool:
        if not (first.names and second.names) or second.names[0] in first.names:
            return False
        return bool(self._roles(first.names[0]) & self._roles(second.names[0]))

    def _roles(self, name: str) -> set[tuple[str | None, ...]]:
        ends = ((f.head, f.relation, f.tail) for f in self._true if name in (f.head, f.tail))
        return {(None, r, tail) if head == name else (head, r, None) for head, r, tail in ends}

    def _claim(self, first: Mention, second: Mention, earlier: list[Claim]) -> Claim | None:
        goes_on = bool(earlier) and earlier[-1].target is first
        subjects = [first, *(claim.subject for claim in reversed(earlier) if goes_on)]
        readings = [
            Claim(subject, link, second)
            for subject in subjects
            if self._meanings(subject) and self._meanings(second)
            for link in links(_freed(subject, earlier), second, self._relations)
            if not goes_on or _may_lead(link.joint, subject is first)
        ]
        true = next(filter(self._states, readings), None)
        if readings and not true and not _is_echo(second.before) and not _opens_with_noun(second):
            ends = f"{_called(first)} and {_called(second)}"
            raise FaultError(f"joins {ends} the wrong way round, or as no fact does")
        return true

    def _echo(self, mention: Mention) -> Claim | None:
        """`As does Duel` and `with Bo` say of a new subject what was last said."""
        if self._last is None or not mention.names or not _is_echo(mention.before):
            return None
        claim = self._last._replace(subject=mention)
        if not self._states(claim):
            raise FaultError(f"says of {_called(mention)} what no fact does")
        return claim

    def _states(self, claim: Claim) -> bool:
        """Whether the claim is true. If it is, its facts count as stated."""
        subject, (relation, head_first, _), target = claim
        for ones, others in product(self._meanings(subject), self._meanings(target)):
            pairs = product(ones, others) if head_first else product(others, ones)
            said = [Fact(head, relation, tail) for head, tail in pairs]
            if all(fact in self._true for fact in said):
                if subject.names or target.names:
                    self.stated.update(self._true[fact] for fact in said)
                    self._imply(claim, said[0])
                return True
        return False

    def _imply(self, claim: Claim, said: Fact) -> None:
        """`If you like Jaws, Spielberg also directed Duel` says that he directed both."""
        if _AGAIN.intersection(claim.target.before + claim.target.after[:2]):
            siblings = [f for f in self.facts if f[:2] == said[:2] or f[1:] == said[1:]]
            if len(siblings) == 2 and {*siblings[0], *siblings[1]} <= self._known(said.relation):
                self.stated.update(siblings)

    def _known(self, relation: str) -> set[str]:
        return {relation, *(name for names in self._named for name in names)}

    def _meanings(self, mention: Mention) -> list[list[str]]:
        if mention.names:
            return [mention.names]
        return [names for names in self._named[::-1] if self._suits(mention.pronoun, names[0])]

    def _suits(self, pronoun: str | None, name: str) -> bool:
        kinds = {wording(f.relation).head_pronoun for f in self.facts if f.head == name}
        kinds |= {wording(f.relation).tail_pronoun for f in self.facts if f.tail == name}
        known = [kind for kind in kinds if kind]
        return not known or any(pronoun not in _UNLIKE[kind] for kind in known)

    def _is_talk(self, first: Mention, second: Mention) -> bool:
        """Whether the words between two mentions say nothing of one about the other."""
        gap = set(second.before)
        if gap & SPEAKERS or (first.pronoun and gap <= FILLERS | {"be"}):
            return True
        if second.pronoun:
            return not (gap & PREPOSITIONS and gap <= PREPOSITIONS | ADVERBS | {"be"})
        if self._are_alike(first, second) and gap & {"like", "similar", "such", "try", "check"}:
            return True
        opens_clause = bool(gap) and second.before[-1] in JOINTS | {"because", "so"}
        return (opens_clause and bool(second.after)) or _opens_with_noun(second)


def _freed(subject: Mention, earlier: list[Claim]) -> Mention:
    """The words before a claim's target were that claim's, and are no part of the next."""
    return replace(subject, before=()) if any(c.target is subject for c in earlier) else subject


def _may_lead(joint: Words, is_nearest: bool) -> bool:
    """After `Ann reports to Bo`, `who` goes on about Bo, and `and` about Ann."""
    if _RELATIVES.intersection(joint[:2]):
        return is_nearest
    return not (is_nearest and {"and", "but"}.intersection(joint))


def _opens_with_noun(mention: Mention) -> bool:
    """As `Peru` does in `, and the capital of Peru is`."""
    return "and" in mention.before and (*mention.before[-1:], *mention.after[:1]) == ("of", "be")


def _is_echo(gap: Words) -> bool:
    words = [word for word in gap if word not in JOINTS and word not in ADVERBS - {"so"}]
    if len(words) == 2 or (len(words) == 3 and gap[1] in JOINTS):  # `... genre, and so is`
        return words[-2] in ("as", "so") and words[-1] in AUXILIARIES
    return words in (["with"], ["alongside"])


def _called(mention: Mention) -> str:
    return repr(mention.names[0] if mention.names else mention.pronoun)
