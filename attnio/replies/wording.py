"""A relation's name as words, and as the phrases that put a fact into English.

A relation that a curator has worded goes by another name, which `spoken` gives. That name holds
the wording too, so whatever is cached by name is true for every store and revision.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from attnio.replies import english
from attnio.replies.grammar import Wording, by_rule
from attnio.replies.phrasebook import BY_NAME, BY_WORDS

__all__ = ["Wording", "Wordings", "relation_texts", "relation_words", "spoken", "wording"]

Wordings = Mapping[str, str]
"""Curators' words, by relation."""

_WORDED = "\0"
"""No stored name holds it."""
_BY_PREDICATE = {said.predicate: said for said in reversed(BY_WORDS.values())}

_NAMESPACE = re.compile(r"^(?:\w+://\S*[/#]|/?(?:[a-z_.]+/)+(?=\w+$)|[a-z]+:(?=\w))")
_BRACKET = re.compile(r"\([^()]*\)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z])")
_HYPHEN = re.compile(r"(?<!\bco)(?<!\bnon)(?<!\bsub)(?<!\brunner)-", re.IGNORECASE)
_SPACE = re.compile(r"[\s_.,:~]+")
_AUXILIARY = re.compile(r"^(?:is|was|has)(?: the| an?)? (?=\w{3})")
_WORD = re.compile(r"[A-Za-z]{2}")
_ENGLISH = re.compile(r"[A-Za-z'&-]+|\d+(st|nd|rd|th)?")


def spoken(relation: str, wordings: Wordings) -> str:
    """The name to word a relation by."""
    return relation + _WORDED + wordings[relation] if relation in wordings else relation


def _last_part(relation: str) -> str:
    """The curator's words if there are any, else the name."""
    return relation.rpartition(_WORDED)[2] or relation


def _words(relation: str) -> list[str]:
    """Lower case, but for acronyms."""
    relation = _last_part(relation)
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
    return " ".join(_words(relation)).lower() or _last_part(relation)


def relation_texts(relation: str) -> list[str]:
    """What the ranker knows a relation by. People still ask by its name, if that is English."""
    name, worded, _ = relation.partition(_WORDED)
    if not worded:
        return [relation_words(name)]
    texts = [
        _AUXILIARY.sub("", relation_words(relation))
    ]  # It has learned from names, which are bare.
    return list(dict.fromkeys(texts + [relation_words(name)] * _is_english(_words(name))))


@lru_cache(1 << 14)
def wording(relation: str) -> Wording:
    words, typed = _words(relation), _last_part(relation)
    found = BY_NAME.get(relation) or BY_WORDS.get(relation_words(relation))
    if typed != relation:
        found = _BY_PREDICATE.get(typed, found)
    if not found and _is_english(words):
        found = by_rule(words)
    if typed != relation:
        return replace(found or Wording(typed), predicate=typed, fixed=True)
    return found or Wording(f'is linked by "{relation}" to')


def _is_english(words: list[str]) -> bool:
    """False for other scripts, other languages' small words, and codes such as `P57`."""
    spelled = all(map(_ENGLISH.fullmatch, words)) and any(map(_WORD.search, words))
    return spelled and not english.FOREIGN.intersection(words)
