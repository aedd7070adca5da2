"""Triples from a plain table. OpenDialKG's graph is one, with each fact twice."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from graph_store.records import Term, Triple
from loaders.cells import RowError, clean_name, parse_weight, plain_relation, split_names
from loaders.columns import Columns, End, find_columns
from loaders.tables import Table, filled
from loaders.text import Text

MAX_UNPAIRED = 1_000_000
"""How many facts may await their reversed row. Past it, the store finds such a row present."""


def table_triples(text: Text, skipped: Counter[str]) -> Iterator[Triple]:
    table = Table(text, columns=3)
    columns = find_columns(table)
    rows = _directed_rows(table, columns, skipped)
    mirrored = any(f"{table.separator}~" in line for line in islice(text.sample, 20_000))
    for triple, _ in _once_a_pair(rows) if mirrored else rows:
        if not (triple.head.name and triple.tail.name):
            skipped["empty name"] += 1
        elif not triple.relation:
            skipped["empty relation"] += 1
        else:
            yield triple


def _directed_rows(
    table: Table, columns: Columns, skipped: Counter[str]
) -> Iterator[tuple[Triple, bool]]:
    """Each row's fact, and whether the row had it reversed."""
    read_head, read_tail = _term_reader(columns.head), _term_reader(columns.tail)
    read_relation = lru_cache(1 << 12)(lambda cell: plain_relation(clean_name(cell)))
    if titles := sum(line <= columns.line and cells != columns.header for line, cells in table.top):
        skipped["above the table"] += titles
    for line, cells in table.below(columns.line):
        try:
            if len(cells) != columns.width:
                if cells[0].startswith("#") and len(filled(cells)) == 1:
                    skipped["comment"] += 1
                    continue
                cells = _fitted(cells, columns)
            if cells == columns.header:
                skipped["repeated header"] += 1
                continue
            head, tail = read_head(cells), read_tail(cells)
            relation, reverse = read_relation(cells[columns.relation])
            weight = 1.0 if columns.weight is None else parse_weight(cells[columns.weight])
        except RowError as error:
            raise table.text.error(line, str(error)) from None
        if reverse:
            head, tail = tail, head
        yield Triple(head, relation, tail, weight), reverse


def _once_a_pair(rows: Iterator[tuple[Triple, bool]]) -> Iterator[tuple[Triple, bool]]:
    """Drop the second row of a fact given both ways, so that counts are of facts."""
    awaited: set[int] = set()
    for triple, reverse in rows:
        fact = hash(triple) << 1
        if fact | reverse in awaited:
            awaited.remove(fact | reverse)
            continue
        if len(awaited) < MAX_UNPAIRED:
            awaited.add(fact | (not reverse))
        yield triple, reverse


def _fitted(cells: list[str], columns: Columns) -> list[str]:
    """A row at the table's width. Only empty cells may be extra, and optional ones missing."""
    needed = max(columns.head.name, columns.relation, columns.tail.name) + 1
    found = max(filled(cells)[-1] + 1, min(len(cells), columns.width))
    if needed <= found <= columns.width:
        return (cells + [""] * columns.width)[: columns.width]
    labels = columns.header or ["head", "relation", "tail", "weight"][: columns.width]
    shown = ", ".join(filter(None, map(str.strip, labels)))
    fix = ". Put quotes around a name that has the separator in it" if found > needed else ""
    raise RowError(f"expected {columns.width} columns ({shown}), found {found}{fix}")


def _term_reader(end: End) -> Callable[[list[str]], Term]:
    place = end.name
    if end == End(place):
        return lambda cells: _named(cells[place])
    return lambda cells: _described(*("" if part is None else cells[part] for part in end))


@lru_cache(1 << 16)
def _named(cell: str) -> Term:
    name = clean_name(cell)
    return Term(name, name)


def _described(name: str, key: str, aliases: str, types: str) -> Term:
    name, key = clean_name(name), clean_name(key)
    return Term(name or key, key or name, aliases=_listed(aliases), types=_listed(types))


def _listed(cell: str) -> tuple[str, ...]:
    return split_names(cell, "|" if "|" in cell else ";")
