"""Triples from a table of any kind. OpenDialKG's graph is one, with each fact twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from graph_store.records import Term, Triple
from loaders.cells import ListCell, RowError, clean_name, exact_name, parse_weight, plain_relation
from loaders.columns import Columns, End, find_columns
from loaders.exported import ESCAPED, VERBATIM, ExportedTriple, unescape, unguard
from loaders.tables import Rows, filled
from loaders.terms import described_term, exported_term, named_term, verbatim_term

MAX_UNPAIRED = 1_000_000
"""How many facts may await their reversed row. Past it, the store finds such a row present."""


def table_triples(table: Rows, skipped: Counter[str]) -> Iterator[Triple]:
    columns = find_columns(table)
    rows = _directed_rows(table, columns, skipped)
    for triple, _ in _once_a_pair(rows) if table.reverses() else rows:
        if not (triple.head.name and triple.tail.name):
            skipped["empty name"] += 1
        elif not triple.relation:
            skipped["empty relation"] += 1
        else:
            yield triple


def _directed_rows(
    table: Rows, columns: Columns, skipped: Counter[str]
) -> Iterator[tuple[Triple, bool]]:
    """Each row's fact, and whether the row had it reversed."""
    read = _row_reader(columns)
    if titles := sum(line <= columns.line and cells != columns.header for line, cells in table.top):
        skipped["above the table"] += titles
    for line, cells in table.below(columns.line):
        try:
            if len(cells) != columns.width:
                if cells[0].startswith("#") and len(filled(cells)) == 1:
                    skipped["comment"] += 1
                    continue
                cells = _fitted(cells[: columns.width] if table.aligned else cells, columns)
            if cells == columns.header:
                skipped["repeated header"] += 1
                continue
            yield read(cells)
        except RowError as error:
            raise table.error(line, str(error)) from None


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


def _row_reader(columns: Columns) -> Callable[[list[str]], tuple[Triple, bool]]:
    read_head, read_tail = _term_reader(columns.head), _term_reader(columns.tail)
    read_relation = lru_cache(1 << 12)(lambda cell: plain_relation(clean_name(cell)))
    names = itemgetter(columns.head.name, columns.relation, columns.tail.name)

    def read(cells: list[str]) -> tuple[Triple, bool]:
        if ListCell in map(type, names(cells)):
            raise RowError("a head, relation or tail is a list. Give each fact a row of its own")
        if columns.mark is not None and cells[columns.mark] in (ESCAPED, VERBATIM):
            return _exported(cells, columns, cells[columns.mark] == ESCAPED), False
        head, tail = read_head(cells), read_tail(cells)
        relation, reverse = read_relation(cells[columns.relation])
        weight = 1.0 if columns.weight is None else parse_weight(cells[columns.weight])
        if reverse:
            head, tail = tail, head
        return Triple(head, relation, tail, weight), reverse

    return read


def _term_reader(end: End) -> Callable[[list[str]], Term]:
    place = end.name
    if end == End(place):
        return lambda cells: named_term(cells[place])
    return lambda cells: described_term(*_picked(cells, end[:4]))


def _exported(cells: list[str], columns: Columns, escaped: bool) -> Triple:
    if escaped:
        cells = list(map(unguard, cells))
    term = exported_term if escaped else verbatim_term
    head, tail = term(*_picked(cells, columns.head)), term(*_picked(cells, columns.tail))
    relation, weight = _picked(cells, (columns.relation, columns.weight))
    relation = exact_name(unescape(relation) if escaped else relation)
    return ExportedTriple(head, relation, tail, parse_weight(weight))


def _picked(cells: list[str], places: Iterable[int | None]) -> list[str]:
    return ["" if place is None else cells[place] for place in places]
