"""Find an example's routes in the graph: its gold path, or the likeliest ways to its answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from attnio.ranking.blocks import Block, block_of
from attnio.ranking.hop_features import Route
from attnio.ranking.scene import Scene
from graph_store.records import Edge, Node
from loaders.records import GoldStep

Kind = tuple[str, bool]
Plan = tuple[Kind, ...]
"""A path's relations and directions, without its entities."""

PLANS = 4
ROUTES_PER_PLAN = 2
ANSWERS_TRIED = 3
FRONTIER = 60


def follow(scene: Scene, start: Node, path: Sequence[GoldStep]) -> Route | None:
    """The route with these names, if the graph has it and no cap hides it."""
    route = Route(start)
    for step in path:
        blocks = scene.blocks([route.end.id])[0]
        edges = [e for block in blocks for e in block.edges if e[1:3] == step[1:3]]
        edge = next((e for e in edges if e.target.name == step.end), None)
        if edge is None and edges:  # It may have been renamed or merged since.
            now = {entity.id for entity in scene.store.named(step.end)}
            edge = next((e for e in edges if e.target.id in now), None)
        if edge is None:
            return None
        route = Route(start, (*route.edges, edge))
    return route


class _Index(NamedTuple):
    by_kind: dict[Kind, set[int]]
    by_target: dict[int, list[Edge]]


_indexes: WeakKeyDictionary[Block, _Index] = WeakKeyDictionary()


def _index(scene: Scene, entities: Iterable[int]) -> list[_Index]:
    blocks = [block_of(around) for around in scene.store.pull(list(entities))]
    for block in blocks:
        if block not in _indexes:
            index = _indexes[block] = _Index({}, {})
            for edge in block.edges:
                index.by_kind.setdefault((edge.relation, edge.reverse), set()).add(edge.target.id)
                index.by_target.setdefault(edge.target.id, []).append(edge)
    return [_indexes[block] for block in blocks]


def _meeting(scene: Scene, start: Node, answers: Sequence[int], hops: int) -> Iterable[Route]:
    """Routes from the start to the answers, searched from both ends."""
    [first] = _index(scene, [start.id])
    middles = list(first.by_target)[:FRONTIER] if hops > 2 else []
    onward = _index(scene, middles)
    for answer, back in zip(answers, _index(scene, answers), strict=True):
        prefixes: list[tuple[Edge, ...]] = [()]
        if hops > 1:
            near = first.by_target.keys() & back.by_target.keys()
            prefixes += [(edge,) for node in sorted(near) for edge in first.by_target[node]]
        for middle, index in zip(middles, onward, strict=True):
            near = (index.by_target.keys() & back.by_target.keys()) - {start.id, answer}
            prefixes += [
                (one, two)
                for node in sorted(near)[:ROUTES_PER_PLAN]
                for one in first.by_target[middle]
                for two in index.by_target[node]
            ]
        ends = [Route(start, prefix).end.id for prefix in prefixes]
        for prefix, index in zip(prefixes, _index(scene, ends), strict=True):
            yield from (Route(start, (*prefix, edge)) for edge in index.by_target.get(answer, ()))


def _agreement(scene: Scene, start: Node, plan: Plan, answers: set[int]) -> float:
    """The F1 between what a plan reaches and the answers."""
    reached = {start.id}
    for kind in plan:
        indexes = _index(scene, sorted(reached)[: 2 * FRONTIER])
        reached = set().union(*(index.by_kind.get(kind, ()) for index in indexes))
        reached -= {start.id} - answers
    return 2 * len(reached & answers) / (len(reached) + len(answers))


def routes_to(
    scene: Scene, starts: Sequence[Node], answers: Sequence[int], hops: int
) -> list[Route]:
    """A few routes for each plan that comes close to giving just these answers.

    Which of them the words asked for is left to training, which sees many such examples.
    """
    plans: dict[tuple[Node, Plan], list[Route]] = {}
    for start in starts:
        for route in _meeting(scene, start, answers[:ANSWERS_TRIED], hops):
            plan = tuple((edge.relation, edge.reverse) for edge in route.edges)
            plans.setdefault((start, plan), []).append(route)
    if not plans:
        return []
    # A longer plan narrows the answers down by chance, so it has to agree better.
    scores = {key: _agreement(scene, *key, set(answers)) * 0.8 ** len(key[1]) for key in plans}
    ranked = sorted(plans, key=lambda key: -scores[key])
    kept = [key for key in ranked[:PLANS] if scores[key] >= scores[ranked[0]] / 2]
    if len(answers) == 1:
        # One answer may be one of many, as in a recommendation.
        kept.append(min(ranked, key=lambda key: len(key[1])))
    return [route for key in dict.fromkeys(kept) for route in plans[key][:ROUTES_PER_PLAN]]
