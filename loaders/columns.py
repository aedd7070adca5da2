"""Finding which columns of a table hold its heads, relations and tails."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from loaders.cells import RowError, label, parse_weight
from loaders.exported import MARK
from loaders.tables import Row, Rows, filled

_HEAD = ("head", "subject", "subj", "entity1", "node1", "source", "src", "from", "start")
_TAIL = ("tail", "object", "obj", "entity2", "node2", "target", "dst", "destination", "to", "end")
_RELATION = ("relation", "predicate", "relationship", "rel", "pred")


def _suffixed(words: Sequence[str], *suffixes: str) -> tuple[str, ...]:
    return tuple(word + suffix for word in words for suffix in suffixes)


# Clearest first, so that beside `head`, a `source` column is only an extra.
LABELS = {
    "head": (*_suffixed(_HEAD, "name", "label", "", "s", "entity", "node"), "entity", "h", "s"),
    "tail": (*_suffixed(_TAIL, "name", "label", "", "s", "entity", "node"), "value", "t", "o"),
    "relation": (
        *_suffixed(_RELATION, "name", "label", "", "s", "type", "id"),
        *("property", "attribute", "edge", "edgetype", "edgelabel", "link", "verb"),
        *("label", "type", "r", "p"),
    ),
    "weight": ("weight", "weights", "confidence", "score"),
    "head_id": _suffixed(_HEAD, "id", "uri"),
    "tail_id": _suffixed(_TAIL, "id", "uri"),
    "head_aliases": (*_suffixed(_HEAD, "aliases", "alias"), "aliases", "alias"),
    "tail_aliases": _suffixed(_TAIL, "aliases", "alias"),
    "head_types": (*_suffixed(_HEAD, "types", "type"), "types"),
    "tail_types": _suffixed(_TAIL, "types", "type"),
    **{
        f"{end}_{part}": (end + part,)
        for end in ("head", "tail")
        for part in ("namespace", "language")
    },
    "mark": (label(MARK),),
}
_KNOWN = frozenset(name for names in LABELS.values() for name in names)
_CORE = ("head", "relation", "tail")
_ADD_HEADER = "Name the columns head, relation and tail in a header row"


class End(NamedTuple):
    """The columns that describe one end of a triple."""

    name: int
    id: int | None = None
    aliases: int | None = None
    types: int | None = None
    namespace: int | None = None
    """This and the language are read only from an export."""
    language: int | None = None


@dataclass(frozen=True)
class Columns:
    head: End
    relation: int
    tail: End
    weight: int | None
    width: int
    """No row has a filled cell beyond this many."""
    header: list[str] | None
    line: int
    """The facts start below this line."""
    mark: int | None = None
    """The column that says that a row is from an export."""


def find_columns(table: Rows) -> Columns:
    if columns := header_columns(table):
        return columns
    if table.header is None:
        return _without_header(table)
    found = f"{', '.join(table.header):.200}" or "none"
    raise table.error(None, f"expected fields named head, relation and tail, found {found}")


def header_columns(table: Rows) -> Columns | None:
    if table.header is not None:
        return _from_header(table, (0, table.header), first=True)
    above = 0
    for row in table.top:
        if columns := _from_header(table, row, first=not above):
            return columns
        above += len(filled(row[1])) >= 3
    return None


def has_role(cell: str) -> bool:
    return label(cell) in _KNOWN


def find_places(table: Rows, row: Row, labels: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The column of each role that a header row names."""
    line, cells = row
    found = [label(cell) for cell in cells]
    places = {}
    for role, names in labels.items():
        name = next((name for name in names if name in found), None)
        if name is None:
            continue
        if found.count(name) > 1:
            problem = f"several columns are named {cells[found.index(name)].strip()!r}. Rename one"
            raise table.error(line, problem)
        places[role] = found.index(name)
    return places


def _from_header(table: Rows, row: Row, *, first: bool) -> Columns | None:
    line, cells = row
    labels = set(map(label, cells))
    named = {role for role in _CORE if labels & {*LABELS[role], *LABELS.get(f"{role}_id", ())}}
    # No fact has the relation `predicate`, but `source, type, object` could well be one.
    sure = bool(labels.intersection(_suffixed(_RELATION, "", "name", "type", "id")))
    if not ((len(named) == 3 and (first or sure)) or (first and _half_named(cells, named, sure))):
        return None
    places = find_places(table, row, LABELS)
    for end in ("head", "tail"):
        if f"{end}_id" in places:
            places.setdefault(end, places[f"{end}_id"])
    missing = [role for role in _CORE if role not in places]
    spare = [place for place in filled(cells) if place not in places.values()]
    if missing and len(spare) != len(missing):
        problem = f"can't tell which column holds the {' and which the '.join(missing)}"
        raise table.error(line, f"{problem}. {_ADD_HEADER}")
    places.update(zip(missing, spare, strict=False))
    head, tail = (
        End(places[end], *(places.get(f"{end}_{part}") for part in End._fields[1:]))
        for end in ("head", "tail")
    )
    weight, mark = places.get("weight"), places.get("mark")
    return Columns(head, places["relation"], tail, weight, len(cells), cells, line, mark)


def _half_named(cells: list[str], named: set[str], sure: bool) -> bool:
    """Whether a row is a header with some labels of its own, such as `film, relation, person`."""
    if len(filled(cells)) < 3:
        return False
    ends = {"head", "tail"} <= named and all(len(label(cell)) > 1 for cell in cells if cell)
    return ends or (sure and (len(named) > 1 or label(cells[filled(cells)[1]]) in _RELATION))


def _without_header(table: Rows) -> Columns:
    """Three columns in the order head, relation, tail, and perhaps a weight."""
    rows = [row for row in table.top if len(filled(row[1])) > 1]
    if not rows:
        line = table.top[0][0] if table.top else 1
        problem = "expected 3 columns (head, relation, tail), found 1"
        raise table.error(line, f"{problem}. Separate them by commas, semicolons, tabs or |")
    shapes = Counter(tuple(filled(cells)) for _, cells in rows)
    places = max(shapes, key=lambda shape: (len(shape) > 2, shapes[shape]))
    if len(places) < 3:
        places = (0, 1, 2)
    spare = {place for _, cells in rows for place in filled(cells)}.difference(places[:3])
    weight = min(spare) if len(spare) == 1 and _holds_weights(rows, min(spare)) else None
    if len(places) > 3 and weight is None:
        problem = f"found {len(places)} columns and no header that says which hold the facts"
        raise table.error(rows[0][0], f"{problem}. {_ADD_HEADER}")
    width = max(places[2], weight or 0) + 1
    return Columns(End(places[0]), places[1], End(places[2]), weight, width, None, rows[0][0] - 1)


def _holds_weights(rows: list[Row], place: int) -> bool:
    # In a row that is wider than the rest, a number is more likely the end of a name with a comma.
    try:
        return all(len(cells) > place and parse_weight(cells[place]) <= 1000 for _, cells in rows)
    except RowError:
        return False
