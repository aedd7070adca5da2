"""Which few of a subgraph's edges are drawn. Each can be followed back to a start."""

from collections import Counter, defaultdict
from collections.abc import Sequence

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
    kept = [Column(starts)]
    for column, drawn in zip(columns[1:], on_paths[1:], strict=True):
        reached = [edge for edge in column.edges if edge.step.from_.id in kept[-1].nodes]
        edges = _filled(reached, drawn, picture)
        if not edges:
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


def _filled(edges: Sequence[Edge], on_paths: set[Edge], picture: Picture) -> list[Edge]:
    free = picture.rows - len(on_paths)
    extra = Counter(picture.expand * EXPANDED)
    kept = []
    for edge in edges:
        if edge in on_paths:
            kept.append(edge)
        elif free and edge.out_flow[0] >= _FAINT_EDGE:
            free -= 1
            kept.append(edge)
        elif extra[edge.step.from_.id]:
            extra[edge.step.from_.id] -= 1
            kept.append(edge)
    return kept
