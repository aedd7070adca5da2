"""JSON's objects as the rows of a table, with their keys as its header."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from loaders.columns import has_role
from loaders.json_values import json_values
from loaders.tables import TOP, Row, Rows
from loaders.text import Text
from loaders.values import as_cell, flattened

_WRAPPERS = ("triples", "triplets", "facts")
_NOT_FACTS = {
    "@context": "JSON-LD. Convert it to Turtle or N-Triples",
    **dict.fromkeys(
        ("dialogue", "turns", "messages"),
        "dialogues, not facts. Give it to `attnio train` or `attnio eval`",
    ),
}

Record = tuple[int, dict[str, str] | list[str]]


def json_tables(text: Text) -> Iterator[Rows]:
    """One table, and a wider one from each object that brings a key with a role."""
    for header, group in groupby(_rows(_records(text)), itemgetter(0)):
        yield Rows(text.origin, map(itemgetter(1), group), header=header)


def _records(text: Text) -> Iterator[Record]:
    for number, (line, value, _) in enumerate(json_values(text)):
        if not number and isinstance(value, dict) and sum(map(has_role, value)) < 3:
            for key in _NOT_FACTS.keys() & value:
                raise text.error(None, f"this file holds {_NOT_FACTS[key]}")
        for record in _unwrapped(value):
            if not isinstance(record, dict | list):
                example = '{"head": "Jaws", "relation": "genre", "tail": "Thriller"}'
                raise text.error(line, f"expected an object such as {example}")
            try:
                if isinstance(record, dict):
                    yield line, dict(flattened(record))
                else:
                    yield line, list(map(as_cell, record))
            except RecursionError:
                raise text.error(line, "the JSON is nested too deeply") from None


def _unwrapped(value: Any) -> list[Any]:
    """The records in `{"triples": [...]}`, or in any object's only list if it has no fact."""
    if not isinstance(value, dict):
        return [value]
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    if not lists or sum(map(has_role, value)) >= 3:
        return [value]
    for key, items in lists.items():
        if key in _WRAPPERS or (len(lists) == 1 and items and isinstance(items[0], dict)):
            return items
    return [value]


def _rows(records: Iterator[Record]) -> Iterator[tuple[list[str] | None, Row]]:
    top = list(islice(records, TOP))
    header = list(
        dict.fromkeys(key for _, cells in top if isinstance(cells, dict) for key in cells)
    )
    known = set(header)
    for line, cells in chain(top, records):
        if isinstance(cells, list):
            if cells:
                yield None, (line, cells)
            continue
        if added := [key for key in cells if key not in known and has_role(key)]:
            header, known = header + added, known.union(added)
        yield header, (line, [cells.get(key, "") for key in header])
