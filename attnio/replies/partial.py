"""Saying that a list of answers is not whole, in a reply that any generator wrote."""

import re

from attnio.replies.brief import Brief
from attnio.replies.briefing import names_of
from attnio.replies.checking.tokens import mentions, tokens
from attnio.replies.checking.vocabulary import THINGS
from attnio.replies.english import is_verb

_KINDS = "|".join(sorted(kind for kind in {*THINGS, "genre"} if not is_verb(kind)))  # `Ann works`
# A list may close on its noun, as in `the Horror and Drama genres`, but `a Horror film` is no list.
_LIST_END = re.compile(rf"(?: (?:{_KINDS})s)?(?=[.!?,](?!\S)| (?!(?:{_KINDS})s?\b)[a-z])")


def is_marked_as_partial(text: str) -> bool:
    return "among others" in text or "There are others too." in text


def marked_as_partial(brief: Brief, text: str) -> str:
    """With `among others` after the last answer, or a sentence more where that won't read well."""
    if "among others" in text:
        return text
    names, ends = names_of(brief), {path[-1].end for path in brief.paths}
    firsts = {found.name: found.end for found in reversed(mentions(text, names))}
    place = max((end for name, end in firsts.items() if name in ends), default=len(text))
    if closing := _LIST_END.match(text, place):
        rest = text[closing.end() :]
        return f"{text[: closing.end()]}, among others{',' if rest[0] == ' ' else ''}{rest}"
    stops = (t.end for t in tokens(text, names) if t.word in ".?" and t.start >= place)
    stop = next(stops, len(text))
    return f"{text[:stop]} There are others too.{text[stop:]}"
