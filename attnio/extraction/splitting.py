"""Text to sentences, and a sentence to the words that the parser was taught on."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_SHORTENED = (
    "Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Gen|Col|Lt|Sgt|Capt|Sen|Rep|Gov|Rev|Messrs|Jr|Sr|Inc|Corp|Co|Ltd"
    "|Bros|Jan|Feb|Aug|Sept|Oct|Nov|Dec|Calif|Ph\\.D|vs|approx|ca|etc"
)
_WORD = re.compile(
    rf"""https?://\S*[\w/] | [\w.+-]{{1,64}}@\w[\w.-]*\w
    | (?:[^\W\d_]\.){{2,}} | (?:{_SHORTENED}|[A-Z])\.(?!\s*$) | No\.(?=\s?\d)
    | \d+[A-Z]?(?:[.,:/-]\d+)+\w* | \w+?(?=n['’]t\b) | n['’]t\b | [Cc]an(?=not\b)
    | ['’](?:s|re|ve|ll|d|m)\b
    | \w(?:[\w\u0300-\u036f]|[&](?=\w)|\.(?=[a-z]{{2,3}}\b)|['’](?!(?:s|re|ve|ll|d|m|t)\b)(?=\w))*
      (?:[+\#]+(?!\w))?
    | `` | '' | --+ | \.\.\.+ | \S""",
    re.VERBOSE,
)
_BLOCK = re.compile(r"\n\s*\n|(?:^|\n)[ \t]*(?:[-*•#>]+|\d{1,2}[.)])[ \t]+|\n(?=[ \t]*[A-Z])")
_RUNS_ON = re.compile(r"(,|\b(?:the|an?|of|in|on|at|by|to|for|from|with|and|or|is|was))\s*$")
_OPENERS = re.compile(r"(?:The|It|Its|He|She|They|His|Her|Their|This|These|In|We|There)$")
_CLOSERS = {'"', "”", "’", "'", "''", ")"}


def word_spans(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


def sentences(text: str) -> list[str]:
    """Each sentence as it was written. A blank line, a bullet or a line of its own ends one too."""
    return [sentence for block in _blocks(text) for sentence in _sentences(block)]


def _blocks(text: str) -> Iterator[str]:
    start = 0
    for gap in _BLOCK.finditer(text):
        wrapped = gap[0] == "\n" and _RUNS_ON.search(text[max(gap.start() - 9, 0) : gap.start()])
        if not wrapped:
            yield text[start : gap.start()]
            start = gap.end()
    yield text[start:]


def _sentences(block: str) -> Iterator[str]:
    spans = word_spans(block)
    words = [block[start:end] for start, end in spans]
    first, stop = 0, ""
    for index, word in enumerate(words):
        if word not in _CLOSERS:
            stop = word
        last = index + 1 == len(words)
        apart = last or spans[index][1] < spans[index + 1][0] or _OPENERS.match(words[index + 1])
        if last or (apart and _ends(stop, words[index + 1])):
            yield block[spans[first][0] : spans[index][1]]
            first, stop = index + 1, ""


def _ends(stop: str, following: str) -> bool:
    if stop == ".":
        return following not in ("''", ")")
    if stop in ("?", "!", "..."):
        return not following.islower() and following not in ("''", ")", ",", ".")
    return stop.endswith(".") and bool(_OPENERS.match(following))
