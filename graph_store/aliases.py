"""The keys under which a name stands in the alias table.

Stores hold these keys, so a change to them needs a new format version.
"""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    """How a key came from a name, closest first."""

    NAME = 0
    ALIAS = 1
    SHORT = 2
    """Without its bracket, subtitle or article."""
    WORD = 3
    """One word of a proper name, such as a surname."""
    SKELETON = 4
    """What is left of a proper name after the commonest typos."""


class Word(NamedTuple):
    text: str
    start: int
    end: int


MAX_NAME = 1_000
"""Characters."""

ARTICLES = frozenset({"the", "a", "an"})
_PARTICLES = ARTICLES | {"and", "for", "from", "with"}
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u3099\u309a"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[{_MARKS}])"
# Chinese, Japanese and Korean go by the character, since spaces don't mark where names end.
_WORD = re.compile(
    rf"[{_UNSPACED}][\u3099\u309a]?|[\u1100-\u115f][\u1160-\u11ff]+"
    rf"|{_LETTER}+(?:[+#]+(?!\w))?|[&\u2600-\u27bf\U0001f000-\U0001faff]"
)
_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_BRACKET = re.compile(r"[(\[][^()\[\]]*[)\]]\s*(?:#\d+\s*)?$")
_SUBTITLE = re.compile(r":\s|\s[-–—]\s")
_SILENT = re.compile(r"[aeiouyh ]")


def clean(text: str) -> str:
    """A name in one form, so that spellings that look the same are the same entity."""
    name = text.strip()
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", name).replace("\N{NO-BREAK SPACE}", " ")


def _fold(word: str) -> str:
    if word.isascii():
        return "and" if word == "&" else word.lower()
    plain = unicodedata.normalize("NFKD", word).casefold().translate(_ACCENTS)
    return unicodedata.normalize("NFC", plain).strip()


def words(text: str) -> list[Word]:
    """The words of a text without case or accents, each with its place in the text."""
    found = (Word(_fold(match[0]), *match.span()) for match in _WORD.finditer(text))
    return [word for word in found if word.text]


def normalise(text: str) -> str:
    """The key of a whole name. One with no words in it, such as `!!!`, is its own key."""
    return " ".join(filter(None, map(_fold, _WORD.findall(text)))) or text.strip()


def bare_name(name: str) -> str:
    """A name without the bracket that tells it from its namesakes."""
    return _BRACKET.sub("", name).rstrip() or name


def skeleton(key: str) -> str:
    """A key that survives wrong vowels, doubled or swapped letters, and missing spaces."""
    return "~" + key[0] + "".join(sorted(set(_SILENT.sub("", key[1:])))) + key[-1]


def alias_keys(name: str, aliases: Iterable[str] = ()) -> dict[str, Kind]:
    """Every key that should find an entity, each with the closest kind that gives it."""
    whole = normalise(name)
    keys = {whole: Kind.NAME}
    for alias in aliases:
        keys.setdefault(normalise(alias), Kind.ALIAS)
    bare = bare_name(name)
    proper = name != name.lower()
    parts = dict.fromkeys([bare, *_SUBTITLE.split(bare, maxsplit=1)])
    shorter = [whole if part == name else normalise(part) for part in parts]
    for key in shorter:
        keys.setdefault(key, Kind.SHORT)
        first, _, rest = key.partition(" ")
        if first in ARTICLES and rest:
            keys.setdefault(rest, Kind.SHORT)
    if proper:
        for word in shorter[0].split():
            if len(word) > 2 and word not in _PARTICLES:
                keys.setdefault(word, Kind.WORD)
        if len(shorter[0]) > 4 and shorter[0].isascii():
            keys.setdefault(skeleton(shorter[0]), Kind.SKELETON)
    keys.pop("", None)
    return keys
