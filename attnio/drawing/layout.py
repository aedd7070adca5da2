"""Where everything goes. Each edge ends in a lane of its own, so no two labels can meet.

Across a column lie the bends of its edges, their relations, the joins, the nodes and their names:

    Jaws ──┬── directed by → ──┬─● Steven Spielberg 91%
           ├── written by → ───╯
           ╰── 14 more
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from attnio.drawing.labels import fitted, percent, relation_label, width
from attnio.drawing.subgraph import Column, Edge, Node

MARGIN = 20
TOP = 66
NAME, SMALL, TINY = 13, 11, 10
"""Font sizes."""
RADIUS = 11
INSET = RADIUS + 7
"""From a node's centre to its name."""
BEND, JOIN = 44, 38
GAP = 6

_ROW, _LANE = 36, 25
_STAGGER, _MOST_STAGGER = 16, 48
_NAME_ROOM, _RELATION_ROOM, _LEAST_NAME_ROOM = 200, 130, 120


@dataclass
class Lane:
    edge: Edge
    origin: "Row"
    label: str


@dataclass(eq=False)
class Row:
    """A node with the lanes that lead to it, or with none the "n more" of `origin`."""

    node: Node
    name: str = ""
    lanes: list[Lane] = field(default_factory=list)
    origin: "Row | None" = None
    drawn: int = 0
    """How many of the edges that leave the node are drawn."""
    y: float = 0
    down: float = 0
    up: float = 0
    """How much later than others its edges bend, to stay clear of those that they pass."""

    @property
    def height(self) -> float:
        return _ROW + _LANE * max(len(self.lanes) - 1, 0)

    @property
    def origins(self) -> list["Row"]:
        return [self.origin] if self.origin else [lane.origin for lane in self.lanes]

    @property
    def top(self) -> bool:
        return 1 in self.node.ranks and not self.origin

    @property
    def more(self) -> str:
        if self.node.scored > self.drawn:
            return f"{self.node.scored - self.drawn + self.node.cut:,} more"
        return f"{self.node.cut:,} not scored" if self.node.cut else ""

    @cached_property
    def length(self) -> float:
        """From the node's centre to the end of its name, and of the widest head's figure."""
        figure = max(width(percent(share), SMALL) for share in self.node.attention)
        return INSET + width(self.name, NAME, self.top) + GAP + figure + GAP


@dataclass(frozen=True)
class Placed:
    """A column, with the x of each of its parts."""

    rows: list[Row]
    left: float
    lanes: float
    nodes: float
    right: float


def pill_width(text: str) -> float:
    return width(text, SMALL) + 16


def laid_out(columns: Sequence[Column]) -> list[Placed]:
    stacks = [[_row(node) for node in columns[0].nodes.values()]]
    stacks[0].sort(key=lambda row: not row.top)
    for column in columns[1:]:
        stacks.append(_ordered(column, stacks[-1]))
    _stack_all(stacks)
    placed: list[Placed] = []
    for rows in stacks:
        placed.append(_across(rows, placed[-1] if placed else None))
    return placed


def _row(node: Node) -> Row:
    return Row(node, fitted(node.entity.name, NAME, _NAME_ROOM))


def _ordered(column: Column, before: Sequence[Row]) -> list[Row]:
    """Each row stands at the mean place of its origins, which undoes most crossings."""
    origins = {row.node.entity.id: row for row in before if not row.origin}
    place = {row: index for index, row in enumerate(before)}
    rows = {key: _row(node) for key, node in column.nodes.items()}
    for edge in sorted(column.edges, key=lambda edge: 1 not in edge.ranks):
        origin = origins[edge.step.from_.id]
        origin.drawn += 1
        words = relation_label(edge.step.relation, SMALL, _RELATION_ROOM)
        label = f"← {words}" if edge.step.reverse else f"{words} →"
        rows[edge.step.to.id].lanes.append(Lane(edge, origin, label))
    for row in rows.values():
        row.lanes.sort(key=lambda lane: place[lane.origin])
    more = [Row(row.node, origin=row) for row in origins.values() if row.drawn and row.more]
    return sorted(
        [*rows.values(), *more],
        key=lambda row: (
            not row.top,
            fmean(place[origin] for origin in row.origins),
            bool(row.origin),
            -row.node.attention[0],
        ),
    )


def _stack_all(stacks: Sequence[Sequence[Row]]) -> None:
    """Rows go level with their origins where there is room, and starts with their first edge."""
    bottom = TOP + max(sum(row.height for row in rows) for rows in stacks)
    _stack(stacks[0], [TOP] * len(stacks[0]), bottom)
    for rows in stacks[1:]:
        _stack(rows, [row.origins[0].y for row in rows], bottom)
    first: dict[Row, float] = defaultdict(float)
    for row in (row for rows in stacks[1:2] for row in reversed(rows)):
        first.update({lane.origin: row.y + n * _LANE for n, lane in enumerate(row.lanes)})
    _stack(stacks[0], [0 if row.top else first[row] for row in stacks[0]], bottom)


def _stack(rows: Sequence[Row], wanted: Sequence[float], bottom: float) -> None:
    free, needed = float(TOP), sum(row.height for row in rows)
    for row, y in zip(rows, wanted, strict=True):
        row.y = min(max(y, free), bottom - needed)
        free, needed = row.y + row.height, needed - row.height


def lane_y(row: Row, place: int) -> float:
    return row.y + place * _LANE


def _stagger(origins: Sequence[Row], rows: Sequence[Row]) -> float:
    """Fans that pass each other bend one after another. Gives the room that takes."""
    ends: dict[Row, list[float]] = defaultdict(list)
    for row in rows:
        for place, origin in enumerate(row.origins):
            ends[origin].append(lane_y(row, place))
    fans = [origin for origin in origins if origin in ends]
    for above, below in pairwise(fans):
        if min(ends[below]) <= above.y and min(ends[above]) < above.y:
            below.up = min(above.up + _STAGGER, _MOST_STAGGER)
    for below, above in pairwise(reversed(fans)):
        if max(ends[above]) >= below.y and max(ends[below]) > below.y:
            above.down = min(below.down + _STAGGER, _MOST_STAGGER)
    return max(max(fan.up, fan.down) for fan in fans)


def _across(rows: list[Row], before: Placed | None) -> Placed:
    if before is None:
        left = lanes = float(MARGIN)
        nodes = left + INSET
    else:
        left = before.right
        lanes = left + _stagger(before.rows, rows) + BEND + GAP
        labels = [width(lane.label, SMALL, row.top) for row in rows for lane in row.lanes]
        nodes = lanes + max(labels) + JOIN
    ends = [
        lanes + pill_width(row.origin.more)
        if row.origin
        else nodes + row.length + (pill_width(row.more) if row.more and not row.drawn else 0)
        for row in rows
    ]
    return Placed(rows, left, lanes, nodes, max([nodes + INSET + _LEAST_NAME_ROOM, *ends]))
