"""What a picture can show, whether it comes from an explanation or from paths alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from attnio.explaining.schema import AttendedEdge, Explanation, Inflowing
from attnio.schema import Named, Path, Ranking, Step

Shares = tuple[float, ...]
"""The mean, then each head."""


@dataclass(frozen=True, eq=False)
class Node:
    entity: Named
    attention: Shares
    ranks: Sequence[int]
    inflowing: Sequence[Inflowing] = ()
    scored: int = 0
    """How many of the edges that leave it for the next column were scored."""
    cut: int = 0


@dataclass(frozen=True, eq=False)
class Edge:
    step: Step | AttendedEdge
    out_flow: Shares
    in_flow: Shares
    ranks: Sequence[int]


@dataclass(frozen=True)
class Column:
    """The entities after one step, and the edges that led to them, the most attended first."""

    nodes: dict[str, Node]
    edges: list[Edge] = field(default_factory=list)


def explained(explanation: Explanation) -> list[Column]:
    lost = explanation.why_not
    asked = [lost.path] if lost and lost.path and lost.path not in explanation.paths else []
    ranks = _Ranks([*explanation.paths, *asked])
    origins = [{origin.id: origin for origin in step.origins} for step in explanation.steps] + [{}]

    def node(depth: int, entity: Named, shares: Shares, inflowing: Sequence[Inflowing]) -> Node:
        origin = origins[depth].get(entity.id)
        counts = (origin.scored, origin.cut) if origin else (0, 0)
        return Node(entity, shares, ranks.nodes[depth, entity.id], inflowing, *counts)

    alike = explanation.heads + 1
    starts = {s.id: node(0, s, (s.attention,) * alike, s.inflowing) for s in explanation.starts}
    columns = [Column(starts)]
    for depth, step in enumerate(explanation.steps, 1):
        inflowing = {edge.to.id: edge.inflowing for edge in reversed(step.edges)}
        nodes = {
            each.id: node(depth, each, (each.attention, *each.attention_heads), inflowing[each.id])
            for each in step.entities
        }
        edges = [
            Edge(
                edge,
                (edge.out_flow, *edge.out_flow_heads),
                (edge.in_flow, *edge.in_flow_heads),
                ranks.edges[depth, edge.fact, edge.reverse],
            )
            for edge in step.edges
        ]
        columns.append(Column(nodes, edges))
    return columns


def ranked(ranking: Ranking) -> list[Column]:
    """Only the attention that the returned paths account for."""
    ranks = _Ranks(ranking.paths)
    starts = {e.id: Node(e, (e.attention,), ranks.nodes[0, e.id]) for e in ranking.entities}
    columns = [Column(starts)]
    for depth in count(1):
        if not (edges := _walked(ranking.paths, depth, ranks)):
            break
        nodes: dict[str, Node] = {}
        for end in (edge.step.to for edge in edges):
            reached = sum(edge.out_flow[0] for edge in edges if edge.step.to == end)
            nodes[end.id] = Node(end, (reached,), ranks.nodes[depth, end.id])
        columns.append(Column(nodes, edges))
    return columns


class _Ranks:
    """Of the paths that pass each node and edge, by step."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.nodes: dict[tuple[int, str], list[int]] = defaultdict(list)
        self.edges: dict[tuple[int, str, bool], list[int]] = defaultdict(list)
        for path in paths:
            self.nodes[0, path.steps[0].from_.id].append(path.rank)
            for depth, step in enumerate(path.steps, 1):
                self.nodes[depth, step.to.id].append(path.rank)
                self.edges[depth, step.fact, step.reverse].append(path.rank)


def _walked(paths: Sequence[Path], depth: int, ranks: _Ranks) -> list[Edge]:
    # Paths that begin alike share their attention, so each beginning counts once.
    beginnings = {
        tuple((step.fact, step.reverse) for step in path.steps[:depth]): path.steps[depth - 1]
        for path in paths
        if len(path.steps) >= depth
    }
    merged: dict[tuple[str, bool], list[Step]] = defaultdict(list)
    for beginning, step in beginnings.items():
        merged[beginning[-1]].append(step)
    edges = [
        Edge(
            steps[0],
            (sum(step.out_flow for step in steps),),
            (steps[0].in_flow,),
            ranks.edges[depth, *key],
        )
        for key, steps in merged.items()
    ]
    return sorted(edges, key=lambda edge: -edge.out_flow[0])
