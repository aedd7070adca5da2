"""Common relations that people and graphs word in many ways, as listed in `senses.txt`."""

from functools import lru_cache
from pathlib import Path

from attnio.extraction.tree import lemma
from attnio.replies.english import past_verb, present_verb

Sense = tuple[str | int, bool]
"""A line of the table or else the words themselves, and whether they run against it."""

_NOUNS = ("actress", "boss", "alumnus", "alias", "headquarters", "inhabitants")
"""The table's lone words in -s that are not verbs."""
_SILENT = {"is", "was", "are", "were", "has", "have", "a", "an", "the"}


def stem(words: str) -> str:
    """What `has director` and `directors`, or `wrote` and `writes`, have in common."""
    parts = [part for part in words.replace("-", " ").split() if part not in _SILENT]
    if len(parts) == 1 and parts[0].endswith("ing"):
        return parts[0]  # A film `starring` someone is not someone who `starred`.
    return " ".join(map(lemma, parts)) or words


def _key(words: str, verb: bool = False) -> str:
    """A lone verb is marked, since `coaches` runs against `coach`."""
    lone = words.isalpha() and words not in _SILENT
    marked = lone and (verb or past_verb(words) or present_verb(words))
    return f"to {lemma(words)}" if marked and not words.endswith("ing") else stem(words)


def _table() -> dict[str, set[Sense]]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    table: dict[str, set[Sense]] = {}
    for sense, line in enumerate(line for line in lines if not line.startswith("#")):
        for reverse, side in enumerate(line.split(" < ")):
            for wording in side.split(", "):
                words, colon, need = wording.partition(":")
                key = _key(words, verb=words.endswith("s") and words not in _NOUNS)
                table.setdefault(key + colon + need, set()).add((sense, bool(reverse)))
    return table


_TABLE = _table()
_BROAD = {
    sense
    for words in ("located in", "part of", "is a", "comes from", "member of", "made of", "made by")
    for sense, _ in _TABLE[_key(words)]
}


def is_specific(found: frozenset[Sense]) -> bool:
    """Whether words are in the table, and mean too exact a thing to stand for another sense."""
    listed = {sense for sense, _ in found if isinstance(sense, int)}
    return bool(listed) and listed.isdisjoint(_BROAD)


@lru_cache(1 << 14)
def senses(words: str, tail: str = "", verb: bool = False) -> frozenset[Sense]:
    """Each sense that the words can have. Any words have at least a sense of their own.

    `tail` is the question that the tail answers, and `verb` says that a lone word is one.
    """
    key = _key(words, verb)
    needs = [tail] if tail else ["when", "where"]
    listed = {s for each in (key, *(f"{key}:{n}" for n in needs)) for s in _TABLE.get(each, ())}
    found: set[Sense] = {(key, False), (f"={words}", False), *listed}
    base, _, last = words.removeprefix("is ").removeprefix("was ").rpartition(" ")
    if base and last in ("of", "by"):
        turned = _key(base)
        found.add((turned, True))
        if not listed:
            found.update((sense, not reverse) for sense, reverse in _TABLE.get(turned, ()))
    return frozenset(found)
