"""The stretches of a turn that could be a name, with the alias keys to try for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from attnio.linking.english import FUNCTION_WORDS, base_forms, is_ordinary
from graph_store.aliases import Word, skeleton, words

LONGEST = 12
LONGEST_INEXACT = 4
# Korean and Chinese question words, which ConceptNet has as concepts.
_QUESTION_KEYS = frozenset(
    map(" ".join, ["무엇", "뭐", "누구", "어디", "언제", "什么", "什麼", "谁", "誰"])
)
_SYMBOLS = re.compile(r"(?<!\S)[^\w\s]{2,}(?=\??(?:\s|$))")


class Form(IntEnum):
    """How a key came from the text."""

    WRITTEN = 0
    INFLECTED = 1
    MISSPELT = 2


class Phrase(NamedTuple):
    key: str
    first: int
    stop: int
    """It covers the words from `first` up to, but not including, `stop`."""
    form: Form


@dataclass(frozen=True)
class Parsed:
    text: str
    words: list[Word]
    capitalised: list[bool]
    """For each word: has it a capital that the start of a sentence doesn't explain?"""

    def key(self, first: int, stop: int) -> str:
        return " ".join(word.text for word in self.words[first:stop])

    def span(self, first: int, stop: int) -> tuple[int, int]:
        return self.words[first].start, self.words[stop - 1].end

    def marked_as_name(self, first: int, stop: int) -> bool:
        """By a capital. Function words are linked only where they must be a title, so need none."""
        texts = (word.text for word in self.words[first:stop])
        return any(self.capitalised[first:stop]) or FUNCTION_WORDS.issuperset(texts)

    def looks_like_name(self, index: int) -> bool:
        word = self.words[index].text
        return word not in FUNCTION_WORDS and (self.capitalised[index] or not is_ordinary(word))


@lru_cache(maxsize=1_024)
def parse(text: str) -> Parsed:
    found = words(text) + [Word(run[0], *run.span()) for run in _SYMBOLS.finditer(text)]
    found.sort(key=lambda word: word.start)
    gaps = [text[a.end : b.start] for a, b in pairwise(found)]
    capitalised = [
        text[word.start].isupper() and word.text != "i" and not set(gap) & set(".!?\n")
        for word, gap in zip(found, [".", *gaps], strict=False)
    ]
    return Parsed(text, found, capitalised)


@lru_cache(maxsize=1_024)
def phrases(text: str) -> list[Phrase]:
    return list(_phrases(parse(text)))


def slips(parsed: Parsed, index: int) -> list[Phrase]:
    """Every word that one slip of the fingers would turn into this one."""
    word = parsed.words[index].text
    spellings = set()
    for head, tail in ((word[:at], word[at:]) for at in range(len(word) + 1)):
        spellings |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        spellings |= {head + new + rest for new in ascii_lowercase for rest in (tail, tail[1:])}
    return [Phrase(key, index, index + 1, Form.MISSPELT) for key in sorted(spellings - {word})]


def _opens_no_name(parsed: Parsed, first: int) -> bool:
    """Korean attaches particles to the end of a word, so a name can only begin one."""
    start = parsed.words[first].start
    before, letter = parsed.text[start - 1 : start], parsed.words[first].text
    return "가" <= letter <= "힣" and ("가" <= before <= "힣" or "\u1160" <= before <= "\u11ff")


def _phrases(parsed: Parsed) -> Iterator[Phrase]:
    texts = [word.text for word in parsed.words]
    namelike = [parsed.looks_like_name(index) for index in range(len(texts))]
    for first in range(len(texts)):
        if _opens_no_name(parsed, first):
            continue
        before = ""
        for last in range(first, min(first + LONGEST, len(texts))):
            key = before + texts[last]
            if key not in _QUESTION_KEYS:
                yield Phrase(key, first, last + 1, Form.WRITTEN)
            if last - first < LONGEST_INEXACT and texts[last] not in FUNCTION_WORDS:
                for base in base_forms(texts[last]):
                    yield Phrase(before + base, first, last + 1, Form.INFLECTED)
                if len(key) > 4 and key.isascii() and any(namelike[first : last + 1]):
                    yield Phrase(skeleton(key), first, last + 1, Form.MISSPELT)
            before = key + " "
