"""Sentences as mentions of entities, and the words between them reduced to what matters."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from attnio.replies import english
from attnio.replies.checking.tokens import NAME, Token
from attnio.replies.checking.vocabulary import ADVERBS, JOINTS, THINGS, THIRD_PERSONS

Words = tuple[str, ...]

_IDIOMS = {
    r"i (?:think|believe|know|recall|hear)(?: that)?|of course|in fact|by way|for example": "",
    r"(?:one|some|number|lot|couple|many|few|several) of(?: my)?|among other|happen to": "",
    r"such as|(?<=, )(?:like|include)": "such",
    r"(?:that )?you (?:could|may|might|will|would) (?:also )?(?:enjoy|like)(?= be)": "",
    r"as well as|along with|together with": "and",
    r"as well|well know(?! for| as)": "also",
    r"at|on|within|inside": "in",
    r"whose": "who 's",
}
_IDIOM_PATTERNS = [(re.compile(rf"(?<!\S)(?:{old})(?!\S)"), new) for old, new in _IDIOMS.items()]
_POSSESSIVES = english.word_set("his its their")
_NOT_OWNED = english.PREPOSITIONS | JOINTS | ADVERBS | english.word_set(". ?")


@dataclass
class Mention:
    names: list[str]
    """Several for a list, and none for a pronoun."""
    before: Words
    after: Words = ()
    """Ends in `NAME` if another mention follows."""
    pronoun: str | None = None


@dataclass
class Sentence:
    words: Words
    mentions: list[Mention] = field(default_factory=list)


def sentences(tokens: Sequence[Token]) -> Iterator[Sentence]:
    start = 0
    for end, token in enumerate(tokens, 1):
        if token.word in ".?" or end == len(tokens):
            yield _sentence(tokens[start:end])
            start = end


def _sentence(tokens: Sequence[Token]) -> Sentence:
    sentence = Sentence(tuple(token.word for token in tokens))
    gap: list[Token] = []
    for place, token in enumerate(tokens):
        pronoun = _pronoun(sentence.words, place)
        if token.name is None and pronoun is None:
            gap.append(token)
            continue
        before = _reduced(gap[:-1] if token.word in THINGS else gap)
        if sentence.mentions:
            sentence.mentions[-1].after = (*before, NAME)
        names = [] if token.name is None else [token.name]
        sentence.mentions.append(Mention(names, before, pronoun=pronoun))
        gap = [token._replace(word="'s")] if _owns(sentence.words, place) else []
    if sentence.mentions:
        sentence.mentions[-1].after = _reduced(gap)
    return sentence


def _pronoun(words: Words, place: int) -> str | None:
    """The pronoun at `place`. `This film` and an opening `that` count as `they`: any kind."""
    before, word, after = ("", *words, "")[place : place + 3]
    if word in THIRD_PERSONS:
        return word
    opens = place < 2 or words[place - 2] in JOINTS
    if word in THINGS and after not in (NAME, "called", "know", "named", "of", "titled"):
        return "they" if before in ("this", "that") or (before == "the" and opens) else None
    return "they" if word in ("this", "that") and not before and after == "be" else None


def _owns(words: Words, place: int) -> bool:
    word, after = (*words, ".")[place : place + 2]
    return word in _POSSESSIVES or (word == "her" and after not in _NOT_OWNED)


def _reduced(gap: Sequence[Token]) -> Words:
    """Without articles, idioms and the `has` of `has written`."""
    kept = [
        "such" if _gives_examples(gap[place - 1 : place + 1]) else token.word
        for place, token in enumerate(gap)
        if token.word not in {*english.ARTICLES, ".", "?"} and not _is_perfect(gap[place:])
    ]
    text = " ".join(kept)
    for pattern, replacement in _IDIOM_PATTERNS:
        text = pattern.sub(replacement, text)
    return tuple(text.split())


def _gives_examples(pair: Sequence[Token]) -> bool:
    """Jaws is one of the `films like Jaws`, but it is not `a film like Jaws`."""
    if len(pair) != 2 or pair[0].word not in THINGS or not pair[0].text.endswith("s"):
        return False
    return pair[1].text in ("like", "including")


def _is_perfect(tokens: Sequence[Token]) -> bool:
    if tokens[0].word != "have":
        return False
    verb = next((token.text.lower() for token in tokens[1:] if token.word not in ADVERBS), "")
    return verb in ("been", "had") or english.past_verb(verb) is not None
