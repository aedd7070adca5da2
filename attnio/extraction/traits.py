"""What can be said of a reading, or of a relation's name, without comparing the two."""

import re

from attnio.extraction.entities import End
from attnio.extraction.reading import Reading
from attnio.extraction.tree import PLACES
from attnio.replies.english import PREPOSITIONS, past_verb

SORTS = ("person", "place", "organisation", "date", "number", "nationality", "name", "thing")
_SORT_OF = dict.fromkeys(PLACES, 1) | {"PERSON": 0, "ORG": 2, "DATE": 3, "NORP": 5, "LANGUAGE": 5}
_SHAPES = ("noun", "loose", "implied", "by", "of", "verb link", "link", "is", "verb", "doer")


def _shape(words: str) -> str:
    parts = words.split() or ["is"]
    first, last = parts[0], parts[-1]
    if last in PREPOSITIONS:
        return last if last in ("by", "of") else "verb link" if past_verb(first) else "link"
    if last in ("is", "a"):
        return "is"
    if past_verb(first) or (first.endswith("s") and first == last):
        return "verb"
    return "doer" if re.search("(er|or|ist|ect)( name)?$", words) else "noun"


def _one_hot(place: int, size: int) -> list[float]:
    return [float(index == place) for index in range(size)]


def _sort(end: End) -> int:
    word = end.word
    return _SORT_OF.get(word.kind, 4 if word.is_value else 6 if word.is_name else 7)


def nearby_words(reading: Reading) -> list[str]:
    """The common words on the path between the ends, and those that qualify them."""
    inner = reading.between[reading.shape != "implied" : -1]
    beside = ("compound", "amod", "nmod", "acomp", "prt", "dobj", "attr")
    words = {*inner, *(child for word in reading.between for child in word.having(*beside))}
    for end in (reading.between[0], reading.between[-1]):
        if end.is_value:  # `12 floors`, `30 metres above sea level`
            words |= {*end.subtree(), *(end.head.subtree() if end.role == "nummod" else ())}
    words -= {reading.head.word, reading.tail.word}
    ordered = sorted(words, key=lambda word: word.index)
    return [w.lower for w in ordered if w.text.isalpha() and not (w.is_name and w.kind)]


def circumstances(reading: Reading, reverse: bool) -> list[float]:
    ends = [(reading.head, reading.between[0]), (reading.tail, reading.between[-1])]
    shape = _shape(reading.relation) if reading.shape == "phrase" else reading.shape
    found = _one_hot(_SHAPES.index(shape) + reverse * len(_SHAPES), 2 * len(_SHAPES))
    roles = ("nsubj", "pobj", "dobj", "attr", "poss", "appos", "conj")
    for end, word in ends[::-1] if reverse else ends:
        found += _one_hot(_sort(end), len(SORTS))
        found += [word.role.startswith(role) for role in roles]
        found.append(word.role in ("compound", "amod", "nmod"))
    verbs = sum(word.is_verb for word in reading.between)
    listed = all(word.role == "conj" for word in reading.between[1:])
    return [*found, len(reading.between) / 4, verbs / 2, reading.crossed, listed, reading.sure]


def shape_of(words: str) -> list[float]:
    return _one_hot(_SHAPES.index(_shape(words)), len(_SHAPES))


def asked_by(tail: End) -> str:
    """The question that a tail answers, as `senses` takes it."""
    return {"date": "when", "number": "how much"}.get(SORTS[_sort(tail)], "where")
