"""A relation's name as words, and as the phrases that put a fact into English."""

import re
from functools import lru_cache

from attnio.replies import english
from attnio.replies.grammar import Wording, by_rule
from attnio.replies.phrasebook import BY_NAME, BY_WORDS

__all__ = ["Wording", "relation_words", "wording"]

_NAMESPACE = re.compile(r"^(?:\w+://\S*[/#]|/?(?:[a-z_.]+/)+(?=\w+$)|[a-z]+:(?=\w))")
_BRACKET = re.compile(r"\([^()]*\)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_HYPHEN = re.compile(r"(?<!\bco)(?<!\bnon)(?<!\bsub)(?<!\brunner)-", re.IGNORECASE)
_SPACE = re.compile(r"[\s_.,:~]+")
_WORD = re.compile(r"[A-Za-z]{2}")
_ENGLISH = re.compile(r"[A-Za-z'&-]+|\d+(st|nd|rd|th)?")


def _words(relation: str) -> list[str]:
    """Lower case, but for acronyms."""
    name = _NAMESPACE.sub("", relation.removeprefix("~"))
    name = _BRACKET.sub(" ", name).strip() or name
    if " " not in name and "_" not in name:
        name = _HYPHEN.sub(" ", name)
    words = _SPACE.sub(" ", _HUMP.sub(" ", name).replace("/", " or ")).split()
    acronyms = not name.isupper()
    return [word if acronyms and word.isupper() and word[1:] else word.lower() for word in words]


@lru_cache(1 << 14)
def relation_words(relation: str) -> str:
    """`directed_by` is `directed by`, `hasSupplier` `has supplier` and `dbpedia/genre` `genre`."""
    return " ".join(_words(relation)).lower() or relation


@lru_cache(1 << 14)
def wording(relation: str) -> Wording:
    words = _words(relation)
    found = BY_NAME.get(relation) or BY_WORDS.get(relation_words(relation))
    if not found and _is_english(words):
        found = by_rule(words)
    return found or Wording(f'is linked by "{relation}" to')


def _is_english(words: list[str]) -> bool:
    """False for other scripts, other languages' small words, and codes such as `P57`."""
    spelled = all(map(_ENGLISH.fullmatch, words)) and any(map(_WORD.search, words))
    return spelled and not english.FOREIGN.intersection(words)
