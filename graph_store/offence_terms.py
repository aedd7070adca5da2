"""The content filter's term lists, and how they are found in a name."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def spelt(text: str) -> list[str]:
    """The words of a name, in their own case."""
    return _WORD.findall(text if text.isascii() else unicodedata.normalize("NFKC", text))


def relation_words(relation: str) -> Words:
    return tuple(spelt(_CAMEL.sub(" ", relation).lower()))


class Terms:
    """Words and phrases, written as in `offence.toml`."""

    def __init__(self, *lists: str) -> None:
        written = " ".join(lists).split()
        forms = [form for term in written for form in (term.rstrip("+"), term.replace("+", "s"))]
        self._phrases = frozenset(tuple(form.split("_")) for form in forms)
        self._longest = max(map(len, self._phrases), default=0)
        self.first_words = frozenset(phrase[0] for phrase in self._phrases)

    def __contains__(self, words: Words) -> bool:
        return words in self._phrases

    def spans(self, words: Words) -> Iterator[range]:
        for start, word in enumerate(words):
            if word in self.first_words:
                for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                    if words[start:end] in self._phrases:
                        yield range(start, end)

    def places(self, words: Words) -> set[int]:
        return {place for span in self.spans(words) for place in span}

    def within(self, words: Words) -> bool:
        return any(self.spans(words))

    def without(self, words: Words) -> Words:
        found = self.places(words)
        return tuple(word for place, word in enumerate(words) if place not in found)


def _by_language(lists: dict[str, str]) -> dict[str, Terms]:
    """A table's names have no language: they are read as English, or by their script."""
    shared = lists.get("any", "")
    scripts = [lists[language] for language in ("en", "ru", "ja", "zh", "ko")]
    own = {language: Terms(shared, terms) for language, terms in lists.items()}
    return {"any": Terms(shared), **own, "": Terms(shared, *scripts)}


_LISTS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("offence.toml").read_text("utf-8"))
_PEOPLE = _LISTS["people"]

HARMLESS = Terms(_LISTS["harmless"])
STEMS = {reason: re.compile(pattern) for reason, pattern in _LISTS["stems"].items()}
ALWAYS = {"slur": _by_language(_LISTS["slurs"]), "obscenity": _by_language(_LISTS["obscenities"])}
UNLESS_NAMED = {
    "slur": Terms(_LISTS["unless_named"]["slurs"]),
    "obscenity": Terms(_LISTS["unless_named"]["obscenities"]),
}
SENSES = [
    (sense["reason"], Terms(sense["terms"]), Terms(sense["cues"], _PEOPLE["cues"]))
    for sense in _LISTS["senses"]
]
GROUPS, SEXES, KINDS, PEOPLE, DEMEANING, FILLER = (
    Terms(_PEOPLE[name]) for name in ("groups", "sexes", "kinds", "words", "demeaning", "filler")
)
IF_EQUATED = {
    SEXES: Terms(_PEOPLE["if_equated"]),
    GROUPS: Terms(_PEOPLE["if_equated"], _PEOPLE["dehumanising"]),
}
OTHER_RELATIONS = Terms(_LISTS["relations"]["other"])
EQUATING = Terms(_LISTS["relations"]["equating"])

TRIGGERS = frozenset[str]().union(
    *(terms.first_words for lists in ALWAYS.values() for terms in lists.values()),
    *(terms.first_words for terms in (*UNLESS_NAMED.values(), GROUPS, SEXES, KINDS)),
    *(terms.first_words for _, terms, _ in SENSES),
)
"""A fact with no stem and none of these words at either end is never flagged."""
