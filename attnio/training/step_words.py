"""The words of one step of a made-up question, drawn at random from a relation's phrasing."""

from collections.abc import Sequence
from random import Random

from attnio.replies import english
from attnio.training.phrasing import Phrasing

AUXILIARIES = ("is", "was", "are", "were", "can", "cannot", "will", "may")
_PREPOSITION = {"who": "by", "when": "in", "where": "in"}


def _plural(noun: str) -> str:
    if noun.endswith(("s", "people", "someone")) or " of " in noun:
        return noun
    return noun[:-1] + "ies" if noun[-1] == "y" and noun[-2:-1] not in "aeiou" else noun + "s"


def _number(noun: str, random: Random) -> str:
    return _plural(noun) if random.random() < 0.45 else noun


class StepWords:
    """One draw of the words for one step. `sought` is what the step leads to."""

    def __init__(self, phrasing: Phrasing, reverse: bool, random: Random) -> None:
        said, pick = phrasing.wording, random.choice
        self.predicate, self.active = said.predicate, said.active
        self.noun, self.role = said.noun, said.role
        # Whether the head does something to the tail, as in `manages`.
        self._acts = not (said.active or said.predicate.startswith((*AUXILIARIES, "has ")))
        # The encoder's near words are rough, and a common relation has better ones.
        if phrasing.common is None or random.random() < 0.3:
            self._vary_noun(phrasing.nouns, random)
            self._vary_verb(phrasing, random)

        sorts, others = (phrasing.tails, phrasing.heads)[:: -1 if reverse else 1]
        sort, known = sorts[0] if random.random() < 0.6 else pick(sorts), pick(others).nouns
        self.wh = sort.question_word if random.random() < 0.85 else pick(["what", "who"])
        self.sort, self.known = pick(sort.nouns), pick([*known, *known[:2] * 2])
        self.sought = _number(pick([*sort.nouns, *sort.nouns[:2], "thing", "one"]), random)
        self.aspect = pick([*phrasing.nouns, None])
        # "Which author wrote it?" says the relation twice, and is still one step.
        if (own := self.role if reverse else self.noun) and random.random() < 0.3:
            self.sought = own

    def _vary_noun(self, nouns: Sequence[str], random: Random) -> None:
        if self._acts:
            doers = [noun for noun in nouns if noun.endswith(("er", "or", "ist"))]
            self.role = random.choice(doers) if doers else self.role
        elif nouns and self.role:
            self.role = random.choice([self.role, self.role, random.choice(nouns)])
        elif nouns and random.random() < (0.5 if self.noun else 0.8):
            self.noun = random.choice(nouns)
        self.noun = self.noun and _number(self.noun, random)

    def _vary_verb(self, phrasing: Phrasing, random: Random) -> None:
        last = self.predicate.rpartition(" ")[2]
        particle = last if last in english.PREPOSITIONS else ""
        chance = 0.7 if self.predicate.startswith("has ") else 0.4
        if phrasing.verbs and not phrasing.wording.role and random.random() < chance:
            verb = random.choice(phrasing.verbs)
            usual = _PREPOSITION.get(phrasing.tails[0].question_word)
            preposition = particle or usual or random.choice(["as", "in", "with"])
            if self._acts:
                self.predicate = f"{random.choice(verb[:2])} {particle}".strip()
                self.active = None if particle else f"is {verb.participle} by"
            elif self.active or preposition == "by":
                self.active, self.predicate = verb.past, f"was {verb.participle} by"
            else:
                self.predicate = f"{random.choice(['is', 'was'])} {verb.participle} {preposition}"
        if self.active and " " not in self.active and random.random() < 0.15:
            self.active += " " + random.choice(["in", "on", "for"])

    def sides(self, reverse: bool) -> tuple[str | None, str | None, str | None, str | None]:
        """With X known and Y sought: X verb Y, Y verb X, Y is X's noun, and X is Y's noun."""
        awkward = self.predicate.startswith("has the ") and not reverse
        predicate = None if awkward and self.noun else self.predicate
        if reverse:
            return self.active, predicate, self.role, self.noun
        return predicate, self.active, self.noun, self.role
