"""What each word refers to: `he`, `which`, `the film` or a surname, given the text before it."""

import re
from dataclasses import dataclass, field

from attnio.extraction.phrases import conjuncts, core, is_title, name_behind, phrase, written
from attnio.extraction.tree import Word
from attnio.replies.english import word_set

_GENDERS = {
    pronoun: forms.split()[0]
    for forms in ("he him his himself", "she her herself", "it its itself", "they them their")
    for pronoun in forms.split()
}
_VAGUE = word_set(
    "this that these those there here one some many most others other all both each someone"
    " something anyone anything everyone everything such what much more several thing way time"
)
_THINGS = word_set(
    "film movie book novel album song single series show game play band group company firm club"
    " team city town village country state island river building airport university school dish"
    " character ship car drug organisation organization museum monument journal station"
)
"""Nouns that after `the` usually stand for the thing last talked about."""
REMEMBERED = 40


@dataclass(eq=False)
class Referent:
    word: Word
    sentence: int
    subject: bool
    nouns: set[str] = field(default_factory=set)
    """What the text has called it."""
    gender: str = ""


class Discourse:
    """Reads one text, a sentence at a time."""

    def __init__(self) -> None:
        self._seen: list[Referent] = []
        self._meant: dict[Word, list[Word]] = {}
        self._sentence = 0

    def read(self, words: list[Word]) -> None:
        self._sentence += 1
        self._seen = self._seen[-REMEMBERED:]
        for word in words:
            if not word.tag.startswith(("NN", "PRP")) or word.role in ("compound", "nmod"):
                continue
            earlier = self._earlier(word)
            if earlier:
                self._meant[word] = [each.word for each in earlier]
            subject = word.role in ("nsubj", "nsubjpass") and word.head.role != "relcl"
            owner = word.role in ("poss", "pobj") and _is_in_subject(word)
            if len(earlier) == 1:
                nouns, gender = earlier[0].nouns, _GENDERS.get(word.lower, earlier[0].gender)
                again = Referent(earlier[0].word, self._sentence, subject or owner, nouns, gender)
                earlier[0].gender = gender
                self._seen.append(again)
            elif word.tag.startswith("NN") and not word.is_value:
                name = name_behind(word) or word
                if name.is_name or (subject and not word.objects("of") and not word.having("poss")):
                    self._seen.append(
                        Referent(name, self._sentence, subject or owner, _nouns(name))
                    )

    def meanings(self, word: Word, depth: int = 0) -> list[Word]:
        """The words that name what `word` stands for. There are none where the text doesn't say."""
        if word in self._meant:
            return self._meant[word]
        nearer = _stands_for(word)
        if nearer and depth < 5:
            return [meant for each in nearer for meant in self.meanings(each, depth + 1)]
        vague = word.lower in _VAGUE and not word.objects("of") and not word.token.whole
        return [] if vague or word.tag.startswith(("PRP", "W", "EX")) else [word]

    def name(self, word: Word, whole: bool = True) -> str | None:
        """As it is written, but with `his` spelled out. None if nobody knows whose it is."""
        words = phrase(word) if whole else core(word)
        text = written(words)
        if any(
            each.lower in ("them", "which", "whom", "it") and not each.token.whole for each in words
        ):
            return self.name(word, False) if whole and word.lower not in _VAGUE else None
        for each in words:
            if each.tag in ("PRP$", "WP$") and each is words[0]:
                owners = self.meanings(each)
                if len(owners) != 1:
                    return None
                text = f"{written(core(owners[0]))}'s{text.removeprefix(each.text)}"
        for each in words:  # `the airport's runway`
            if each is not word and each.tag == "NN" and len(self._meant.get(each, ())) == 1:
                owner = written(core(self._meant[each][0]))
                text = re.sub(rf"(^|the ){re.escape(each.text)}\b", owner.replace("\\", ""), text)
        first = words[0]
        # A lone singular noun that opens a sentence may be a title, as `Inception` is.
        opens = first.index == 0 and first.text.istitle() and first.tag in ("NNS", "JJ", "DT", "CD")
        return text[0].lower() + text[1:] if opens and first.kind != "NORP" else text

    def _earlier(self, word: Word) -> list[Referent]:
        ranked = sorted(self._seen, key=lambda r: (-r.sentence - 1.5 * r.subject, not r.subject))
        if word.tag.startswith("PRP"):
            return self._antecedents(word, [r for r in ranked if self._sentence - r.sentence < 4])
        if word.is_name:
            text = written(phrase(word))
            return [r for r in ranked if r.word.is_name and _shortens(text, r.word)][:1]
        bare = not word.having("prep", "poss", "appos", "amod", "nummod", "relcl", "acl")
        if not (bare and word.tag == "NN" and word.says("the", "this")):
            return []
        names = [r for r in ranked if r.word.is_name or (r.word.index == 0 and r.word.tag == "NN")]
        called = [r for r in names if word.lemma in r.nouns]
        if not called and word.lemma in _THINGS and not word.having("compound"):
            called = [r for r in names if _may_be(r, word) and r.sentence < self._sentence]
        return called[:1]

    def _antecedents(self, pronoun: Word, ranked: list[Referent]) -> list[Referent]:
        gender = _GENDERS.get(pronoun.lower)
        if not gender or (
            gender == "it" and pronoun.head.having("ccomp", "xcomp") and pronoun.head.lemma == "be"
        ):
            return []
        if pronoun.role in ("dobj", "pobj"):  # In `Ann met her`, `her` isn't Ann.
            verb = next((word for word in pronoun.lineage() if word.is_verb), pronoun)
            own = [w for s in verb.having("nsubj", "nsubjpass") for w in self.meanings(s)]
            ranked = [each for each in ranked if each.word not in own]
        fitting = [each for each in ranked if _agrees(each, gender)]
        if gender in ("he", "she"):
            fitting.sort(key=lambda each: each.word.kind != "PERSON" and each.gender != gender)
        if gender == "they" and fitting:
            group = conjuncts(fitting[0].word)
            if len(group) > 1:
                return [Referent(word, self._sentence, True) for word in group]
        return fitting[:1]


def _is_in_subject(word: Word) -> bool:
    owned = word.head if word.role == "poss" else word.head.head
    return owned.role in ("nsubj", "nsubjpass") and not owned.is_name


def _agrees(referent: Referent, gender: str) -> bool:
    word = referent.word
    if referent.gender:
        return referent.gender == gender or {referent.gender, gender} == {"it", "they"}
    if gender == "they":
        return word.tag in ("NNS", "NNPS") or word.kind == "ORG" or bool(word.having("conj"))
    if gender == "it":
        kinds = {word.kind, word.head.kind if word.role == "conj" else ""}
        person = "PERSON" in kinds and (
            len(written(core(word)).split()) > 1 or not referent.subject
        )
        verbs = (word.head, *word.head.having("aux", "auxpass"))
        single = word.tag != "NNS" or any(v.tag == "VBZ" or v.lower == "was" for v in verbs)
        return single and (not person or word.says("the") or bool(referent.nouns & _THINGS))
    return word.kind == "PERSON" or (word.is_name and referent.subject and word.kind != "GPE")


def _may_be(referent: Referent, noun: Word) -> bool:
    place = noun.lemma in ("city", "town", "village", "country", "state", "island")
    if referent.gender in ("he", "she") or not _agrees(referent, "it"):
        return noun.lemma == "character"
    return place == (referent.word.kind in ("GPE", "LOC")) or (referent.subject and not place)


def _nouns(name: Word) -> set[str]:
    said = [name, *name.having("appos", "compound"), *filter(is_title, name.children)]
    if name.role == "nsubj":
        said += name.head.having("attr")
    if name.role == "appos":
        said.append(name.head)
    return {part for word in said for part in (word.lemma, *word.lower.split())}


def _shortens(text: str, name: Word) -> bool:
    parts = written(phrase(name)).split()
    return name.kind == "PERSON" and len(parts) > 1 and text in (parts[0], parts[-1])


def _stands_for(word: Word) -> list[Word]:
    if word.tag.startswith("W") or word.lower == "that":
        clause = next((above for above in word.lineage() if above.role == "relcl"), None)
        return [clause.head] if clause else []
    name = name_behind(word)
    return conjuncts(name) if name else []


def bearer(noun: Word) -> list[Word]:
    """Whom a description describes: Jaws, for the `film` of `Jaws is a film made in 1975`."""
    while noun.role == "conj" and not noun.is_name:
        noun = noun.head
    if noun.is_name and not noun.says("a", "an"):
        return []
    if noun.role == "appos" and noun.head.is_name:
        return [noun.head]
    if noun.role == "attr" and noun.head.lemma == "be":
        verb = noun.head
        subjects = verb.having("nsubj") or (
            verb.head.having("nsubj", "nsubjpass") if verb.role == "conj" else []
        )
        return [each for subject in subjects for each in conjuncts(subject)]
    if noun.role == "nsubj" and noun.head.lemma == "be":
        return [word for word in noun.head.having("attr") if word.is_name]
    return []
