"""ConceptNet's assertions: edge, relation, start, end and JSON, between tabs."""

import csv
import math
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from pydantic_core import from_json

from graph_store.records import Term, Triple
from loaders.cells import RowError, clean_name
from loaders.text import Text

NAMESPACE = "conceptnet"
OTHER_LANGUAGE = "other language"


def conceptnet_triples(
    text: Text, languages: Collection[str], skipped: Counter[str]
) -> Iterator[Triple]:
    started = False
    for number, line in enumerate(text, 1):
        started = started or "/a/[" in line
        if started and not line.isspace():
            try:
                found = _assertion(line, languages)
            except RowError as error:
                raise text.error(number, str(error)) from None
            if isinstance(found, str):
                skipped[found] += 1
            else:
                yield found
        elif line.strip():
            skipped["above the table"] += 1


def _assertion(line: str, languages: Collection[str]) -> Triple | str:
    """A line's triple, or the reason to skip it."""
    cells = line.rstrip().split("\t")
    if cells[-1].startswith('"'):  # Saved again by a spreadsheet, which quotes the JSON.
        cells = next(csv.reader([line.rstrip()], delimiter="\t"))
    if len(cells) != 5:
        raise RowError(f"expected 5 columns (edge, relation, start, end, JSON), found {len(cells)}")
    _, relation, start, end, details = cells
    if relation == "/r/ExternalURL" or "://" in end[:8] or "://" in start[:8]:
        return "URL"
    head, tail = _concept(start), _concept(end)
    if languages and not (head.language in languages and tail.language in languages):
        return OTHER_LANGUAGE
    if not (head.name and tail.name):
        return "empty name"
    return Triple(head, _relation(relation), tail, _weight(details))


@lru_cache(1 << 16)
def _concept(uri: str) -> Term:
    """`/c/en/ice_cream/n/wn/food` is the English `ice cream`, whatever its sense."""
    parts = uri.split("/", 4)
    if len(parts) < 4 or parts[:2] != ["", "c"]:
        raise RowError(f"expected a concept such as /c/en/cat, found {uri[:50]!r}")
    name = clean_name(parts[3].replace("_", " "))
    return Term(name, name, NAMESPACE, clean_name(parts[2]))


@lru_cache(1 << 8)
def _relation(uri: str) -> str:
    name = clean_name(uri[3:].strip("/"))
    if not (uri.startswith("/r/") and name):
        raise RowError(f"expected a relation such as /r/IsA, found {uri[:50]!r}")
    return name


def _weight(details: str) -> float:
    try:
        weight = float(from_json(details, cache_strings="keys").get("weight", 1.0))
    except (ValueError, TypeError, AttributeError, OverflowError):
        raise RowError('expected JSON such as {"weight": 1.0} in the last column') from None
    if not math.isfinite(weight):
        raise RowError(f"the weight {weight} is not a finite number")
    return weight
