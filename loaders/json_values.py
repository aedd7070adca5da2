"""JSON as a stream of values: one a line, one after another, or all in a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

from loaders.text import Text

MAX_VALUE = 16 << 20
"""Characters. A list that holds the records isn't one value, and may be any length."""

_AHEAD = 1 << 16
# A bracket opens a list of records if another, or a brace, comes next. Else it opens a row.
_COMMENT = r"(?:#|//|```).*"
_BETWEEN = re.compile(rf"[\s,]++|{_COMMENT}|(\])|(\[)(?=(?:\s|{_COMMENT})*+(?:[\[\]{{]|\Z))")


class _Window:
    """The part of the text that is being read."""

    def __init__(self, text: Text) -> None:
        self._pieces = text.pieces()
        self.content, self.place, self.line, self.ended = "", 0, 1, False

    @property
    def left(self) -> int:
        return len(self.content) - self.place

    def fill(self, size: int) -> None:
        parts = [self.content[self.place :]]
        size -= len(parts[0])
        while size > 0 and not self.ended:
            parts.append(next(self._pieces, ""))
            size, self.ended = size - len(parts[-1]), not parts[-1]
        self.content, self.place = "".join(parts), 0

    def take(self, end: int) -> str:
        taken, self.place = self.content[self.place : end], end
        self.line += taken.count("\n")
        return taken


def json_values(text: Text) -> Iterator[tuple[int, Any, str]]:
    """Each value with its line and its text. Commas and comments between them are passed over."""
    window, decoder, depth = _Window(text), json.JSONDecoder(), 0
    while window.left or not window.ended:
        if window.left < _AHEAD and not window.ended:
            window.fill(4 * _AHEAD)
        elif gap := _BETWEEN.match(window.content, window.place):
            depth += bool(gap[2]) - bool(gap[1])
            window.take(gap.end())
        else:
            value, end = _decoded(text, window, decoder)
            yield window.line, value, window.take(end)
    if depth > 0:
        raise text.error(None, "the JSON list never closes, so the file may be cut short")


def _decoded(text: Text, window: _Window, decoder: json.JSONDecoder) -> tuple[Any, int]:
    while True:
        try:
            return decoder.raw_decode(window.content, window.place)
        except json.JSONDecodeError as error:
            cut_off = error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 10
            if window.ended or not cut_off:
                line = window.line + error.doc.count("\n", window.place, error.pos)
                problem = f"the JSON that starts here is not valid ({error.msg}: line {line})"
                raise text.error(window.line, problem) from None
        except (ValueError, RecursionError):
            problem = "the JSON that starts here is nested too deeply, or has too long a number"
            raise text.error(window.line, problem) from None
        if window.left > MAX_VALUE:
            problem = f"one JSON value is over {MAX_VALUE:,} characters. Write one object a line"
            raise text.error(window.line, problem)
        window.fill(min(2 * window.left, MAX_VALUE + 1))
