"""Feedback as training sees it: each marked dialogue, with its good and bad routes in the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from attnio.feedback.standing import facts_now, starts_of, survivor_of
from attnio.feedback.stored import Mark, all_marks
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import Ranker
from attnio.ranking.scene import Scene
from attnio.schema import MAX_K, Query, Turn
from graph_store.ids import format_id
from graph_store.records import Fact
from graph_store.store import Store
from loaders.records import Utterance

Ids = tuple[str, ...]
"""A path's start, then its facts."""


@dataclass(frozen=True)
class Judgement:
    query: Query
    good: list[Route] = field(default_factory=list)
    bad: list[Route] = field(default_factory=list)


class Judged(NamedTuple):
    judgements: list[Judgement]
    marks: int
    skipped: int
    """Marks whose facts are gone, withheld, or past a hub's cap."""


def ids_of(route: Route) -> Ids:
    return tuple(map(format_id, (route.start.id, *(edge.fact for edge in route.edges))))


def judged(store: Store) -> Judged:
    """Where people disagree about a path, the most win. A tie teaches nothing."""
    marks = list(all_marks(store))
    now = facts_now(store, (fact for mark in marks for fact in mark.facts))
    votes: defaultdict[tuple[tuple[Turn, ...], int | None], Counter[Route]] = defaultdict(Counter)
    skipped = 0
    for mark in marks:
        scene = Scene(store, [Utterance(turn.role, turn.text) for turn in mark.dialogue])
        facts = [now[fact.id] for fact in mark.facts if fact.id in now]
        routes = _routes(scene, mark, facts) if len(facts) == len(mark.facts) else []
        skipped += not routes
        for route in routes:
            given = None if route.start.id in scene.by_id else route.start.id
            votes[tuple(mark.dialogue), given][route] += 1 if mark.rating == "good" else -1
    found = [_judgement(*asked, net) for asked, net in votes.items() if any(net.values())]
    return Judged(found, len(marks), skipped)


def _judgement(dialogue: Sequence[Turn], start: int | None, net: Counter[Route]) -> Judgement:
    hops = max(2, *(len(route.edges) for route in net))
    given = None if start is None else [format_id(start)]
    query = Query(dialogue=list(dialogue), start=given, k=MAX_K, max_hops=hops)
    return Judgement(query, good=list(+net), bad=list(-net))


def _routes(scene: Scene, mark: Mark, facts: Sequence[Fact]) -> list[Route]:
    """With no start given, a bad path is bad from either end, and a good one from the likelier."""
    ends = starts_of(facts)
    if mark.start:
        starts = [end for end in ends if end == survivor_of(scene.store, mark.start)]
    else:
        starts = [entity for entity in scene.by_id if entity in ends] or ends[:1]
    live = all(fact.status == "live" for fact in facts)
    routes = [route for start in starts if live for route in _walked(scene, start, facts)]
    return routes if mark.rating == "bad" else routes[:1]


def _walked(scene: Scene, start: int, facts: Sequence[Fact]) -> Iterator[Route]:
    route = Route(scene.store.pull([start])[0].node)
    for fact in facts:
        edges = (edge for block in scene.blocks([route.end.id])[0] for edge in block.edges)
        if not (edge := next((edge for edge in edges if edge.fact == fact.id), None)):
            return
        route = Route(route.start, (*route.edges, edge))
    yield route


def agreement(ranker: Ranker, judgements: Sequence[Judgement]) -> float:
    """The mean, as a percentage, of 1/rank for good paths and 1 − 1/rank for bad ones.

    A path's rank doesn't count those with the same mark, so 100 can be neared however many.
    """
    scores = []
    for judgement in judgements:
        paths = ranker.rank(judgement.query).paths
        ranked = [(path.steps[0].from_.id, *(step.fact for step in path.steps)) for path in paths]
        scores += _reciprocal_ranks(judgement.good, ranked)
        scores += [1 - score for score in _reciprocal_ranks(judgement.bad, ranked)]
    return round(100 * sum(scores) / len(scores), 2)


def _reciprocal_ranks(routes: Sequence[Route], ranked: Sequence[Ids]) -> list[float]:
    scores, others = dict.fromkeys(map(ids_of, routes), 0.0), 0
    for path in ranked:
        if path in scores:
            scores[path] = 1 / (1 + others)
        else:
            others += 1
    return list(scores.values())
