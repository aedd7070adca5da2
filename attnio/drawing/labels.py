"""Anyone's names as labels: safe in XML, and of a known width without a font at hand."""

import re
import unicodedata
from functools import lru_cache

from attnio.replies.wording import relation_words

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

_LONGEST = 300
# What XML forbids, and the marks that reorder the text around them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)
_STACKED = 2
"""More accents than this on one letter would reach the next row."""
_BOLDER = 0.055
_EMS = {
    letter: ems
    for letters, ems in (
        ("ijl'|", 0.24),
        (" ftI.,:;!/\\[]", 0.29),
        ('r-()`"{}*', 0.36),
        ("cksvxyzJ", 0.5),
        ("FTZ+<=>~", 0.62),
        ("ABEKPSVXY&", 0.68),
        ("CDHNRUw", 0.73),
        ("GOQ", 0.78),
        ("mM%æœжфшщыюмљњωφψ¼½¾", 0.88),
        ("W@…←→ÆŒЖШЩЫЮЉЊ", 1.02),
        ("\u2068\u2069", 0),
        ("⸺ﷺﷻ௵ဪ꧁꧂", 3),
        ("⸻꧅𒐫𒈙", 5),
        ("﷽", 11),
    )
    for letter in letters
}


def printable(text: str, longest: int = _LONGEST) -> str:
    """On one line, with a replacement mark for each character that isn't text."""
    shown = _UNSAFE.sub("\ufffd", " ".join(text[:longest].split()))
    return shown + "…" * (len(text) > longest)


def isolated(text: str) -> str:
    """Right-to-left text then leaves the arrows and numbers beside it where they are."""
    if text.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\u2068{text}\u2069"


def width(text: str, size: float, bold: bool = False) -> float:
    """In pixels. It errs on the wide side."""
    return sum(ems + _BOLDER * bold for ems in map(_ems, text) if ems) * size


def fitted(text: str, size: float, room: float) -> str:
    """As much of `text` as fits in `room` pixels."""
    kept, used, marks = "", 0.0, 0
    whole = printable(text)
    limit = room if width(whole, size) <= room else room - width("…", size)
    for letter in whole:
        used += width(letter, size)
        if used > limit + 1e-6:
            return isolated(kept.rstrip() + "…")
        marks = 0 if _ems(letter) else marks + 1
        kept += letter * (marks <= _STACKED)
    return isolated(kept)


def relation_label(relation: str, size: float, room: float) -> str:
    return fitted(relation_words(printable(relation)), size, room)


def stated(start: str, relation: str, reverse: bool, end: str) -> str:
    """A step as its fact, which runs from head to tail whichever way it was walked."""
    parts = (end, relation, start) if reverse else (start, relation, end)
    return " → ".join(isolated(printable(part)) for part in parts)


def percent(share: float) -> str:
    if share < 0.0005:
        return "<0.1%"
    return f"{share:.1%}" if share < 0.0995 else f"{share:.0%}"


@lru_cache(maxsize=4096)
def _ems(letter: str) -> float:
    if letter in _EMS or letter.isascii():
        return _EMS.get(letter, 0.57)
    base = unicodedata.normalize("NFD", letter)[0]
    if base != letter and base.isascii():
        return _ems(base) + _BOLDER  # A rarer accent comes from another, wider font.
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category.startswith("S") or ord(letter) > 0xFFFF:
        return 1.3
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    # Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic come before the wider scripts of India.
    return 1 if ord(letter) >= 0x900 else 0.82 if category == "Lu" else 0.66
