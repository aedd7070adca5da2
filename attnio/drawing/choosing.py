"""Which few of a subgraph's edges are drawn. Each can be followed back to a start."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from attnio.drawing.subgraph import Column, Edge
from attnio.explaining.schema import EXPANDED, Picture

_FAINT_EDGE = 0.005
_FAINT_START = 0.02
"""Under this much attention, only what lies on a path or was asked for is drawn."""


def chosen(columns: Sequence[Column], picture: Picture, asked: int | None = None) -> list[Column]:
    """The paths by rank while they fit, then the most attended edges, then the expanded hubs'.

    `asked` is the rank of a path that comes straight after the first.
    """
    on_paths = _on_paths(columns, picture.rows, asked)
    starts = {
        key: node
        for place, (key, node) in enumerate(columns[0].nodes.items())
        if place == 0
        or (place < picture.rows and node.attention[0] >= _FAINT_START)
        or any(edge.step.from_.id == key for edges in on_paths[1:2] for edge in edges)
    }
    kept, unexpanded = [Column(starts)], set(starts)
    for column, drawn in zip(columns[1:], on_paths[1:], strict=True):
        # What an expansion brings in takes no other edge's row, so expanding only ever adds.
        drawn |= _attended(_leaving(column, unexpanded), drawn, picture.rows)
        unexpanded = {edge.step.to.id for edge in drawn}
        if not (edges := _expanded(_leaving(column, kept[-1].nodes), drawn, picture.expand)):
            break
        kept.append(Column({e.step.to.id: column.nodes[e.step.to.id] for e in edges}, edges))
    return kept


def _on_paths(columns: Sequence[Column], rows: int, asked: int | None) -> list[set[Edge]]:
    paths: dict[int, list[tuple[int, Edge]]] = defaultdict(list)
    for depth, column in enumerate(columns):
        for edge in column.edges:
            for rank in edge.ranks:
                paths[rank].append((depth, edge))
    drawn: list[set[Edge]] = [set() for _ in columns]
    for rank in sorted(paths, key=lambda rank: (rank not in (1, asked), rank)):
        if all(edge in drawn[depth] or len(drawn[depth]) < rows for depth, edge in paths[rank]):
            for depth, edge in paths[rank]:
                drawn[depth].add(edge)
    return drawn


def _leaving(column: Column, origins: Container[str]) -> list[Edge]:
    return [edge for edge in column.edges if edge.step.from_.id in origins]


def _attended(edges: Sequence[Edge], drawn: set[Edge], rows: int) -> set[Edge]:
    others = [edge for edge in edges if edge not in drawn and edge.out_flow[0] >= _FAINT_EDGE]
    return set(others[: rows - len(drawn)])


def _expanded(edges: Sequence[Edge], drawn: set[Edge], hubs: list[str]) -> list[Edge]:
    extra = Counter(hubs * EXPANDED)
    kept = []
    for edge in edges:
        if edge in drawn:
            kept.append(edge)
        elif extra[edge.step.from_.id]:
            extra[edge.step.from_.id] -= 1
            kept.append(edge)
    return kept
