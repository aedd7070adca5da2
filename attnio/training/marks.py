"""Which walkers a lesson expands, and what each of their edges is to its answer."""

from collections.abc import Iterator

import torch
from torch import Tensor

from attnio.model.loss import DOUBLES_BACK, ENDS, MISFIT, PASSES, STRAYS
from attnio.ranking.hop_features import Route, Walker
from attnio.training.locating import Located, Question, Unanswerable
from graph_store.records import Edge

DECOYS = 2
"""A question also expands this many wrong starts, to learn that their edges don't fit it."""


def marked_walkers(located: Located) -> Iterator[tuple[list[Walker], Tensor]]:
    """For each step: the walkers, and a mark for each of their edges."""
    example, routes = located.example, located.routes
    origins = {route.start.id for route in routes}
    if isinstance(example, Question):
        others = [start.node.id for start in located.starts if start.node.id not in origins]
        origins.update(others[:DECOYS])
    going = {i: Route(s.node) for i, s in enumerate(located.starts) if s.node.id in origins}
    for _ in range(max(len(route.edges) for route in routes) + isinstance(example, Unanswerable)):
        blocks = located.scene.blocks([route.end.id for route in going.values()])
        walkers = [w for w in map(Walker, going, going.values(), blocks) if w.blocks[0].edges]
        going = {}
        marks: list[int] = []
        for _, so_far, parts in walkers:
            edges = [edge for block in parts for edge in block.edges]
            for edge, (mark, goes_on) in zip(edges, _marks(located, so_far, edges), strict=True):
                if goes_on:
                    going[len(marks)] = Route(so_far.start, (*so_far.edges, edge))
                marks.append(mark)
        yield walkers, torch.tensor(marks, dtype=torch.int8)


def _marks(located: Located, so_far: Route, edges: list[Edge]) -> Iterator[tuple[int, bool]]:
    """Each edge's mark, and whether a route goes on over it. A kind is `edge[1:3]`."""
    example, depth = located.example, len(so_far.edges)
    misfit, asked = isinstance(example, Unanswerable), isinstance(example, Question)
    ahead = [
        route
        for route in located.routes
        if len(route.edges) > depth and Route(route.start, route.edges[:depth]) == so_far
    ]
    passes = {r.edges[depth][:3] for r in ahead if len(r.edges) + misfit > depth + 1}
    ends = [r.edges[depth] for r in ahead if len(r.edges) == depth + 1 and not misfit]
    kinds, last_kinds = {r.edges[depth][1:3] for r in ahead}, {edge[1:3] for edge in ends}
    right = {*example.answers, *(edge.target.name for edge in ends)}
    # Only where the answers are complete is anything else known to be wrong.
    known = {so_far.start.id} if asked or not example.path else set()
    if asked and ends:
        known |= {candidate.node.id for candidate in located.scene.candidates if candidate.sure}
    for edge in edges:
        goes_on = edge[:3] in passes
        if edge[1:3] in last_kinds and edge.target.name in right:
            yield ENDS, goes_on
        elif goes_on:
            yield PASSES, True
        elif misfit and not passes:
            yield MISFIT, False
        elif edge[1:3] in kinds:
            yield DOUBLES_BACK * (edge.target.id in known), False
        else:
            yield STRAYS * asked, False
