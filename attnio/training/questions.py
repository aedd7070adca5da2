"""Put a walk into a question, by patterns of English that hold for any relation."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from attnio.linking.english import base_forms
from attnio.replies import english
from attnio.replies.wording import relation_words
from attnio.training.common_relations import End
from attnio.training.phrasing import Phrasing
from attnio.training.routes import Kind
from attnio.training.sorts import Sort
from attnio.training.step_words import AUXILIARIES, StepWords

_REQUESTS = ["what is", "what are", "name", "list", "tell me", "give me", "do you know", "show me"]
_FILLERS = ["get", "come", "go", "have", "make", "do", "happen", "appear", "work", "take"]
BORROWED = 0.55
"""How often a step takes a common relation's wording, where it has one."""


def _base(phrase: str) -> str:
    """`reports to` as `report to`."""
    verb, _, rest = phrase.partition(" ")
    base = "have" if verb in ("has", "had") else (*base_forms(verb), verb)[0]
    return f"{base} {rest}".strip()


def _inverted(predicate: str, subject: str) -> str:
    """`was directed by` as `was X directed by`, and `reports to` as `does X report to`."""
    verb, _, rest = predicate.partition(" ")
    if verb in AUXILIARIES:
        return f"{verb} {subject} {rest}".strip()
    return f"{'did' if english.past_verb(verb) else 'does'} {subject} {_base(predicate)}"


class Asker:
    def __init__(self, phrasings: Mapping[str, Phrasing], random: Random) -> None:
        self._phrasings, self._random = phrasings, random

    def sort_of_start(self, kind: Kind) -> Sort:
        phrasing = self._phrasings[kind[0]]
        return (phrasing.tails if kind[1] else phrasing.heads)[0]

    def words_for(self, kinds: Iterable[Kind]) -> set[str]:
        """Words by which these relations may be asked about."""
        texts = []
        for relation, reverse in kinds:
            phrasing = self._phrasings[relation]
            texts += [relation_words(phrasing.name), *phrasing.nouns]
            if common := phrasing.common:
                texts += [*common.names, *(common.head if reverse else common.tail).questions]
        return set(" ".join(texts).split())

    def introduced(self, name: str, kind: Kind) -> str:
        """The name, now and then after a noun for it: "the town Ely", "the author Ann Lee"."""
        draw = self._random.random()
        if draw > 0.3:
            return name
        if draw < 0.1:
            return self._random.choice(["the {}", "the {}", "a {}", "my {}", "our {}"]).format(name)
        words = self._words(kind)
        noun = self._random.choice([words.sides(kind[1])[3] or words.known, words.known])
        return f"{self._random.choice(['the ', 'the ', ''])}{english.singular(noun)} {name}"

    def question(self, subject: str, plan: Sequence[Kind]) -> str:
        """Asks for where `plan` leads from `subject`."""
        *before, last = plan
        pick = self._random.choice
        if len(plan) == 2 and _returns(*plan) and self._random.random() < 0.75:
            return pick(self._peer_questions(subject, plan[0]))
        if len(before) == 2 and _returns(*before) and self._random.random() < 0.75:
            subject, before = pick(self._peers(subject, before[0])), []
        for kind in before:
            subject = pick(self._descriptions(subject, kind))
        return pick(self._questions(subject, last))

    def joining(self, one: str, plan: Sequence[Kind], other: str) -> str:
        """Asks for what lies between two entities that are one or two steps apart."""
        pick = self._random.choice
        links = [f"how is {one} {pick(['related', 'connected'])} to {other}"]
        links += [f"what {pick(['links', 'connects', 'is the link between'])} {one} and {other}"]
        if len(plan) == 1:
            forms = [pick(links), f"is {other} {pick(self._descriptions(one, plan[0]))}"]
            onward, backward, *_ = self._words(plan[0]).sides(plan[0][1])
            forms += [f"{_inverted(onward, one)} {other}"] * 2 if onward else []
            forms += [f"{_inverted(backward, other)} {one}"] * 2 if backward else []
            return pick(forms)
        asked, back = self.question(one, plan[:1]), (plan[1][0], not plan[1][1])
        forms = [*links, f"what do {one} and {other} {pick(['have in common', 'share'])}"]
        forms += [f"{asked} and is {pick(self._descriptions(other, back))}"]
        forms += [f"{asked} with {other}"]
        if _returns(*plan):
            both = self.question(f"{pick(['both ', ''])}{one} and {other}", plan[:1])
            which, has = f"which {self._words(plan[0]).sought}", pick(["has", "have", "involves"])
            forms += [both, f"{both} together", f"{which} {has} both {one} and {other}"]
        if verb := self._words(back).sides(back[1])[1]:
            forms += [f"{asked} {pick(['that', 'and'])} {verb} {other}"]
        return pick(forms)

    def _words(self, kind: Kind) -> StepWords:
        return StepWords(self._phrasings[kind[0]], kind[1], self._random)

    def _borrowed(self, kind: Kind) -> End | None:
        common = self._phrasings[kind[0]].common
        if common is None or self._random.random() > BORROWED:
            return None
        return common.head if kind[1] else common.tail

    def _questions(self, x: str, kind: Kind) -> list[str]:
        if end := self._borrowed(kind):
            return [question.format(x) for question in end.questions]
        words, pick = self._words(kind), self._random.choice
        which = f"{pick(['what', 'which'])} {words.sought}"
        wh = pick([words.wh, which])
        onward, backward, noun, role = words.sides(kind[1])
        forms = [f"{pick(_REQUESTS)} {pick(self._descriptions(x, kind))}"]
        if onward:
            inverted = _inverted(onward, x)
            if wh in ("when", "where"):
                inverted = inverted.removesuffix(" in").removesuffix(" on").removesuffix(" at")
            forms += [f"{wh} {inverted}"] * 2 + [f"{x} {onward} {wh}"]
            if noun and self._random.random() < 0.4:
                forms += [f"{x} {onward} which {noun}"]
        if backward:
            subject = which if wh in ("when", "where") else wh
            forms += [f"{subject} {backward} {x}"] * 3
            if words.aspect and self._random.random() < 0.5:
                forms += [f"{subject} {backward} the {words.aspect} {pick(['of', 'for'])} {x}"]
            forms += [f"{words.wh} is the {words.sought} that {backward} {x}"]
        if noun:
            copula = pick(["is", "are", "was"])
            asks = "who" if words.wh == "who" else "what"
            forms += [f"{asks} {copula} the {noun} {pick(['of', 'of', 'for', 'in'])} {x}"] * 2
            forms += [pick([f"{asks} {copula} {x}'s {noun}", f"{x} {noun}", f"{noun} of {x}"])]
            forms += [pick([f"what {noun} {copula} {x}", f"which {noun} does {x} have"])]
        if noun and words.wh == "what":
            forms += [f"what {pick([noun, words.sort])} of {words.known} is {x}"]
        if role:
            forms += [f"{x} is the {role} of {wh}", f"{wh} is {x} {pick(['the', 'a'])} {role} of"]
            forms += [pick([f"{which} have {x} as {role}", f"{which} have the {role} {x}"])]
        if self._random.random() < 0.3:
            # The sort alone often tells the relation, whatever the verb.
            forms += [
                pick([f"{wh} did {x} {pick(_FILLERS)}", f"{which} is {x}", f"{x} {words.sought}"])
            ]
        return forms

    def _descriptions(self, x: str, kind: Kind) -> list[str]:
        words, pick = self._words(kind), self._random.choice
        if self._random.random() < 0.12 and len(x.split()) < 4:
            # The relation goes without saying: "our Java apps", "the venues in Leeds".
            joined = f"{words.sought} {pick(['of', 'in', 'with', 'for', 'at'])} {x}"
            return [
                f"{pick(['the ', 'our ', ''])}{x} {words.sought}",
                f"{pick(['the ', ''])}{joined}",
            ]
        if self._random.random() < 0.7 and (end := self._borrowed(kind)):
            return [phrase.format(x) for phrase in end.phrases]
        onward, backward, noun, role = words.sides(kind[1])
        the = self._random.choice(["the ", "the ", ""]) + words.sought
        that = "who" if words.wh == "who" else "that"
        forms = []
        if onward:
            forms += [self._random.choice([f"{the} {x} {onward}", f"{the} {that} {x} {onward}"])]
        if backward:
            forms += [f"{the} {that} {backward} {x}"]
            verb, _, rest = backward.partition(" ")
            if verb in ("is", "was") and rest:
                forms += [f"{the} {rest} {x}"] * 2
        if noun:
            forms += [f"the {noun} of {x}"] * 3 + [f"{x}'s {noun}"] * (len(x.split()) < 5)
        if role:
            forms += [self._random.choice([f"{the} whose {role} is {x}", f"{the} with {role} {x}"])]
        if onward and kind[1]:
            forms += [
                self._random.choice([f"{x}'s {words.sought}", f"{x} {onward} {words.sought}"])
            ]
        return forms

    def _peer_clauses(self, x: str, kind: Kind) -> tuple[StepWords, list[str]]:
        """What is true of the entities that share with `x` whatever `kind` leads to."""
        there, back = self._words(kind), self._words((kind[0], not kind[1]))
        shared = there.sides(kind[1])[2] or there.sought
        verb = back.sides(not kind[1])[1]
        clauses = [f"have the same {shared} as {x}", f"share {shared} with {x}"]
        clauses += [f"have a {shared} in common with {x}"]
        if verb:
            clauses += [f"{verb} the same {there.sought} as {x}"]
            clauses += [f"also {verb} {self._random.choice(self._descriptions(x, kind))}"]
            if kind[1]:
                clauses += [f"{verb} {there.sought} together with {x}", f"{verb} with {x}"]
        return back, clauses

    def _peers(self, x: str, kind: Kind) -> list[str]:
        back, clauses = self._peer_clauses(x, kind)
        return [f"the {back.sought} that {clause}" for clause in clauses]

    def _peer_questions(self, x: str, kind: Kind) -> list[str]:
        back, clauses = self._peer_clauses(x, kind)
        pick = self._random.choice
        asks = [back.wh, f"which {back.sought}", f"what other {back.sought}", f"{back.wh} else"]
        forms = [f"{pick(asks)} {clause}" for clause in clauses]
        forms += [f"{pick(_REQUESTS)} {pick(self._peers(x, kind))}"]
        again = self._questions(pick(self._descriptions(x, kind)), (kind[0], not kind[1]))
        forms += [also(pick(again), self._random) for _ in range(2)]
        if role := back.sides(not kind[1])[2]:
            forms += [f"{back.wh} are the {pick(['co-', 'fellow '])}{role} of {x}"]
        return forms


def _returns(first: Kind, second: Kind) -> bool:
    return second == (first[0], not first[1])


def also(question: str, random: Random) -> str:
    """The question, asking for answers other than the known one."""
    first, _, rest = question.partition(" ")
    if first in ("what", "which", "who", "where"):
        bare = first in ("who", "where") or rest.startswith((*AUXILIARIES, "did ", "does "))
        return f"{first} {'else' if bare else 'other'} {rest}"
    return f"{question} {random.choice(['too', 'as well', 'also'])}"
