"""A text as names, lemmas and the marks that part its clauses."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import simplemma

from attnio.replies.checking.vocabulary import COMMON

NAME = "<name>"

_PIECE = re.compile(
    r"(?i:n['’]t\b|['’](?:s|m|re|ve|ll|d)\b|\w+?(?=n['’]t\b|(?<=\bcan)not\b))|\w+|\S"
)
_SPELLED = {
    "n't": "not",
    "'m": "be",
    "'re": "be",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "ca": "can",
    "wo": "will",
    "whom": "who",
    "&": "and",
    "starring": "star",
    "lives": "live",
    **dict.fromkeys("!…", "."),
    **dict.fromkeys(";:()—–", ","),
}
_SILENT = frozenset("\"'“”‘’*-")
_BEFORE_IS = frozenset(["he", "here", "it", "she", "that", "there", "what", "who"])


class Token(NamedTuple):
    word: str
    """A lemma, a mark, or `NAME`."""
    text: str
    start: int
    name: str | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@lru_cache(1 << 14)
def lemma(word: str) -> str:
    word = word.lower().replace("’", "'")
    if word in _SPELLED or word in COMMON:
        return _SPELLED.get(word, word)
    return simplemma.lemmatize(word, lang="en").lower() if word.isascii() else word


def tokens(text: str, names: Sequence[str]) -> list[Token]:
    found, place = [], 0
    for mention in mentions(text, names):
        found += [*_words(text, place, mention.start), mention]
        place = mention.end
        if mention.text.endswith("s") and re.match(r"['’] \w", text[place:]):
            quoted = text[: mention.start].endswith(("'", "‘"))
            found += [] if quoted else [Token("'s", "'", place)]
        elif mention.text.endswith((".", "!", "?")) and re.match(r"\s+[A-Z]", text[place:]):
            found.append(Token(".", "", place))
    return found + list(_words(text, place, len(text)))


def _words(text: str, start: int, end: int) -> Iterator[Token]:
    before = ""
    for piece in _PIECE.finditer(text, start, end):
        word = lemma(piece[0])
        if word == "'s" and before in _BEFORE_IS:
            word = "be"
        elif word == "-" and text[piece.start() - 1 : piece.end() + 1] == " - ":
            word = ","
        if word not in _SILENT:
            yield Token(word, piece[0], piece.start())
        before = word


def mentions(text: str, names: Sequence[str]) -> list[Token]:
    """Where the names stand. A longer name wins, then the exact spelling, then a short form."""
    found = [
        ((short, -len(match[0]), match[0] != name), Token(NAME, match[0], match.start(), name))
        for name in names
        for short, pattern in _patterns(name)
        for match in pattern.finditer(text)
    ]
    taken: set[int] = set()
    chosen = []
    for _, token in sorted(found):
        if taken.isdisjoint(places := range(token.start, token.end)):
            taken.update(places)
            chosen.append(token)
    return sorted(chosen, key=lambda token: token.start)


def is_in_full(token: Token) -> bool:
    return token.name is not None and len(token.text) >= len(token.name)


@lru_cache(1 << 10)
def _patterns(name: str) -> list[tuple[bool, re.Pattern[str]]]:
    """Each with whether it is a short form: no bracket, or a surname alone."""
    bare = name.partition(" (")[0]
    surname = bare.rpartition(" ")[2]
    is_proper = surname.istitle() and surname.isalpha() and lemma(surname) not in COMMON
    shorts = {bare, surname if is_proper else bare} - {name}
    forms = [(False, name), *((True, short) for short in sorted(shorts))]
    return [(short, _pattern(form, short)) for short, form in forms if form.strip()]


def _pattern(form: str, short: bool) -> re.Pattern[str]:
    body = re.escape(form)
    if form.islower():
        body = f"(?i:{body})(?:e?s)?"
    elif " " in form or not (short or lemma(form) in COMMON):  # `It` and `Up` need their capitals.
        body = f"(?i:{body})"
    unsigned = r"(?<![-−])" if form[0].isdigit() else ""
    return re.compile(rf"(?<!\w)(?<!\w['’]){unsigned}{body}(?!\w)")
