"""Names out of a text and back in, so that the model never has to spell one.

A slot is one character of Unicode's private use area. Such characters are dropped from the text
that is read, and names are filled in last, in one pass, so no input can pose as a slot.
"""

import re
from collections.abc import Iterable
from typing import Self

from attnio.replies.brief import Brief
from attnio.replies.briefing import names_of
from attnio.replies.english import indefinite

MOST_SLOTS = 10
MARKS = "".join(chr(0xE000 + index) for index in range(MOST_SLOTS))
SLOT = f"[{MARKS}]"
_BRACKET = re.compile(r"\s*\([^()]*\)$")
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_TO_FILL = re.compile(rf"(?:\b([Aa])n? )?({SLOT})")
_DOUBLE_STOP = re.compile(r"(?<=[^.][.!?])\.(?= |$)")


class Slots:
    """The start is slot 0, and the other entities follow in the order walked."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(dict.fromkeys(names))
        self.marks = MARKS[: len(self.names)]

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(names_of(brief))

    def in_facts(self, text: str) -> str:
        """For text that spells each name exactly."""
        return _replace(text, {re.escape(name): mark for name, mark in self._pairs()})

    def in_speech(self, text: str) -> str:
        """For people's text, which changes a name's case and punctuation, or shortens it."""
        patterns: dict[str, str] = {}
        for level in range(3):
            for name, mark in self._pairs():
                for form in _forms(name)[level]:
                    patterns.setdefault(form, mark)
        return _replace(text, patterns)

    def fill(self, text: str) -> str:
        names = {mark: name for name, mark in self._pairs()}

        def filled(match: re.Match[str]) -> str:
            name = names.get(match[2], "")
            return f"{match[1]}{indefinite(name)[1:]} {name}" if match[1] else name

        return _DOUBLE_STOP.sub("", _TO_FILL.sub(filled, text))

    def _pairs(self) -> Iterable[tuple[str, str]]:
        return zip(self.names, self.marks, strict=False)


def _replace(text: str, marks: dict[str, str]) -> str:
    """Where two patterns start at one place, the longer one is taken."""
    patterns = sorted(filter(None, marks), key=len, reverse=True)
    groups = "".join(f"(?<!\\w)({pattern})(?!\\w)|" for pattern in patterns)
    return re.sub(
        groups + SLOT, lambda m: marks[patterns[m.lastindex - 1]] if m.lastindex else "", text
    )


def _forms(name: str) -> tuple[list[str], list[str], list[str]]:
    """Patterns for a name: whole, without its bracket, and a telling part of it."""
    bare = _BRACKET.sub("", name) or name
    parts = [part for part in re.split(r": | - ", bare) if " " in part]
    words = bare.split()
    if len(words) in (2, 3) and bare.istitle() and not _ARTICLE.match(bare) and len(words[-1]) > 3:
        surname = [rf"(?<![A-Z]\w\w )(?<![A-Z]\w\w\w ){re.escape(words[-1])}(?! [A-Z])"]
    else:
        surname = []
    return [_loose(name)], [_loose(bare)], [*map(_loose, parts), *surname]


def _loose(name: str) -> str:
    """A short name, such as It or Up, is an ordinary word in any other case."""
    if len(name) < 4 or not (words := re.findall(r"\w+", _ARTICLE.sub("", name))):
        return re.escape(name)
    article = f"(?:{match[0]})?" if (match := _ARTICLE.match(name)) else ""
    ending = re.escape(re.sub(r".*\w", "", name, flags=re.DOTALL))
    body = r"(?:\W{0,3}| and )".join(words)
    return f"(?i:{article}{body}{f'(?:{ending})?' if ending else ''})"
