"""A sentence as tokens, with each known name, quoted title and date held together as one.

Otherwise `Saving Private Ryan` would parse as a clause, and `Romeo and Juliet` as two people.
"""

import re
from collections.abc import Iterator

from attnio.extraction.splitting import Span, word_spans
from attnio.extraction.tree import Token
from attnio.extraction.values import DATE
from attnio.linking.english import FUNCTION_WORDS, is_ordinary
from attnio.replies.english import word_set
from graph_store.aliases import ARTICLES, Kind, Word, words
from graph_store.store import Store

NAME_WORDS = 14
RANKS = word_set(
    "mr. mrs. ms. dr. prof. sen. rep. gov. gen. mr mrs ms dr sir president minister senator mayor"
    " governor professor judge chancellor secretary chairman ceo director manager coach attorney"
)
_PARTICLES = word_set("de del della der di da du la le van von bin al el y &")
_TITLE_WORDS = word_set("it up us her them")
_ANY_NAME, _ANY_DATE = "Avalon", "Monday"
_QUOTED = re.compile(
    r"""(?:"|“|`` ?|(?<!\w)['‘])([A-Z0-9][^"“”]{0,80}?)[,.]? ?(?:"|”|''|['’](?!\w))"""
)
_HYPHENATED = re.compile(r"\b[^\W\d]+(?:-\w+)+")
_PLAIN = {"``": '"', "''": '"', "“": '"', "”": '"', "’s": "'s", "n’t": "n't", "’": "'"}


def tokens(store: Store, sentence: str) -> list[Token]:
    spans = word_spans(sentence)
    if sentence.isupper():  # Capitals that are everywhere mark nothing.
        return [Token(*span, sentence[slice(*span)].lower()) for span in spans]
    wholes = [Token(*date.span(), _ANY_DATE, "date") for date in DATE.finditer(sentence)]
    wholes += [
        _name(sentence, span) for span in (*_titles(sentence), *_known_names(store, sentence))
    ]
    starts, ends = {start for start, _ in spans}, {end for _, end in spans}
    found: list[Token] = []
    for whole in sorted(wholes, key=lambda token: token.start - token.end):
        # A name's last dot or bracket is no part of its key.
        opened = sentence.count("(", whole.start, whole.end) > sentence.count(")", *whole[:2])
        if sentence.startswith(")" if opened else ".", whole.end) and (
            opened or whole.end not in ends
        ):
            whole = whole._replace(end=whole.end + 1)
        if whole.start in starts and whole.end in ends and _is_free(whole[:2], found):
            found.append(whole)
    free = [span for span in spans if _is_free(span, found)]
    found += [_name(sentence, span) for span in _capitalised(sentence, free)]
    joined = (match.span() for match in _HYPHENATED.finditer(sentence))
    found += [
        Token(*span, sentence[slice(*span)])
        for span in joined
        if span[0] in starts and span[1] in ends and _is_free(span, found)
    ]
    single = [(span, sentence[slice(*span)]) for span in spans if _is_free(span, found)]
    return sorted(found + [Token(*span, _PLAIN.get(text, text)) for span, text in single])


def _name(sentence: str, span: Span) -> Token:
    return Token(*span, _read_as(sentence[slice(*span)]), "name")


def _capitalised(sentence: str, spans: list[Span]) -> Iterator[Span]:
    """Runs of capitalised words, without a rank or a word that merely opens the sentence."""
    runs: list[list[Span]] = [[]]
    for start, end in spans:
        text, run = sentence[start:end], runs[-1]
        lower = text.lower()
        opens = not any(map(str.isalnum, sentence[:start])) and is_ordinary(lower)
        if run and sentence[run[-1][1] : start].strip():
            runs.append(run := [])
        inside = run and (lower in _PARTICLES or text == "-")
        if inside or (text[0].isupper() and not opens and lower not in ("i", "the", "a")):
            run.append((start, end))
        if lower in RANKS:
            runs.append([])
    for run in runs:
        while run and not sentence[run[-1][0]].isupper():
            run.pop()
        if len(run) > 1 and sentence[slice(*run[-1])].lower() not in RANKS:
            yield run[0][0], run[-1][1]


def _is_free(span: Span, taken: list[Token]) -> bool:
    return all(span[1] <= other.start or other.end <= span[0] for other in taken)


def _read_as(name: str) -> str:
    """A plain name is read as it is, which tells a person from a place."""
    parts = name.lower().split()
    verbal = any(is_ordinary(part) and part.endswith(("ing", "ed")) for part in parts)
    plain = name[0].isalpha() and FUNCTION_WORDS.isdisjoint(parts) and not verbal
    return name[0].upper() + name[1:] if plain else _ANY_NAME


def _titles(sentence: str) -> Iterator[Span]:
    for quoted in _QUOTED.finditer(sentence):
        if all(not word[0].islower() or word in FUNCTION_WORDS for word in quoted[1].split()):
            yield quoted.span(1)


def _known_names(store: Store, sentence: str) -> Iterator[Span]:
    found = words(sentence)
    runs = [
        (" ".join(word.text for word in found[first:stop]), found[first:stop])
        for first in range(len(found))
        for stop in range(first + 1, min(first + NAME_WORDS, len(found)) + 1)
        if _may_be_name(sentence, found[first:stop])
    ]
    matches = store.lookup({key for key, _ in runs})
    for key, run in runs:
        text = sentence[run[0].start : run[-1].end]
        names = [match.node.name for match in matches.get(key, ()) if match.kind <= Kind.SHORT]
        if any(("," in text) <= ("," in name) for name in names):
            yield run[0].start, run[-1].end


def _may_be_name(sentence: str, run: list[Word]) -> bool:
    """It needs a capital that doesn't just open the sentence, or a word in no dictionary."""
    first, last = run[0], run[-1]
    if len(run) == 1:
        return first.start > 0 and sentence[first.start].isupper() and first.text in _TITLE_WORDS
    if sentence[first.start].islower() and first.text in FUNCTION_WORDS - ARTICLES:
        return False
    if sentence[last.start].islower() and last.text in FUNCTION_WORDS:
        return False
    return any(
        (word.start > 0 and sentence[word.start].isupper())
        or (word.text.isalpha() and not is_ordinary(word.text))
        for word in run
    )
