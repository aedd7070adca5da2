"""Teach a model the marked paths, while other dialogues hold the rest of it still."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from attnio.model import prior as counted
from attnio.model.checkpoint import Model
from attnio.model.decoding import beam
from attnio.model.network import Network
from attnio.model.prior import keys
from attnio.model.steering import BAD, GOOD, PAST_BAD, TOWARDS_GOOD, steering_loss
from attnio.ranking.blocks import edge_key
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import Ranker
from attnio.ranking.search import FLOOR
from attnio.training.batches import Lesson, Tables, chunks, flows
from attnio.training.judgements import Judgement
from attnio.training.lessons import LessonMaker
from attnio.training.locating import Located
from attnio.training.loop import Course, Schedule, Trainer
from attnio.training.marks import marked_walkers
from loaders.records import Example

SCHEDULE = Schedule(epochs=3, learning_rate=3e-4, weight_decay=0, patience=3)
FEWEST_STEPS = 25
MARKED_PER_STEP = 8
ANCHORS_PER_STEP = 24
ANCHORS = 1_500
MARKED_WEIGHT = 0.3
JUDGED_STEPS = 4
RIVALS = 3
"""A marked dialogue also expands this many of the likeliest walkers at each step."""


class _Batch(NamedTuple):
    marked: list[Lesson]
    anchors: list[Lesson]


def heed(
    ranker: Ranker,
    judgements: Sequence[Judgement],
    others: Sequence[Located],
    seed: int,
    report: Callable[[str], None],
) -> Model:
    """A copy of the model that has learned `judgements`, and answers `others` as it did."""
    earlier, prior = ranker.model.network, ranker.model.prior
    assert isinstance(earlier, Network)
    located = [_located(ranker, judgement) for judgement in judgements]
    said = {each.example.dialogue for each in located}
    others = [each for each in others if each.example.dialogue not in said]
    others = Random(seed).sample(others, min(ANCHORS, len(others)))
    maker = LessonMaker(ranker.encoder)
    marked = list(map(_with_marks, maker.lessons(located, prior), located, judgements))
    anchors = list(map(_unmarked, maker.lessons(others, prior)))
    tables = maker.tables()

    def epoch(random: Random) -> list[_Batch]:
        rounds = max(2, -(-FEWEST_STEPS * MARKED_PER_STEP // len(marked)))
        order = [each for _ in range(rounds) for each in random.sample(marked, len(marked))]
        return [
            _Batch(some, random.sample(anchors, min(ANCHORS_PER_STEP, len(anchors))))
            for some in chunks(order, MARKED_PER_STEP)
        ]

    course: Course[Network, _Batch] = Course(
        epoch,
        epoch(Random(0))[:JUDGED_STEPS],
        lambda network, batch: _loss(network, earlier, tables, batch),
    )
    network = deepcopy(earlier)
    Trainer(network, course, replace(SCHEDULE, seed=seed)).fit(report)
    routes = (route for each in judgements for route in (*each.good, *each.bad))
    taught = keys(counted.MARKED, [edge_key(route.edges[0]) for route in routes])
    about = f"{ranker.model.trained_on}; then feedback on {len(judgements):,} dialogues"
    return Model(network, prior.plus([taught]), about)


def _loss(network: Network, earlier: Network, tables: Tables, batch: _Batch) -> Tensor:
    lessons, marked = batch.marked + batch.anchors, len(batch.marked)
    network.eval()  # Dropout would be a difference from the earlier model, and be learned away.
    with torch.no_grad():
        before, _ = flows(earlier, tables, lessons)
    now, marks = flows(network, tables, lessons)
    losses = steering_loss(now, before, marks, len(lessons))
    return MARKED_WEIGHT * losses[:marked].mean() + losses[marked:].sum() / ANCHORS_PER_STEP


def _located(ranker: Ranker, judgement: Judgement) -> Located:
    """With the routes that the model favours too, since a bad path's attention goes to those."""
    search, _ = ranker.store.read(lambda: ranker.search(judgement.query))
    routes = [*judgement.good, *judgement.bad]
    for flow, layer in zip(search.flows, search.layers, strict=False):
        going = beam(flow, RIVALS, FLOOR).tolist()
        routes += [
            Route(route.start, (*route.edges, blocks[0].edges[0]))
            for parent, route, blocks in layer.walkers
            if parent in going
        ]
    example = Example("", tuple(search.scene.dialogue), None)
    return Located(example, search.scene, list(search.starts), routes)


def _with_marks(lesson: Lesson, located: Located, judgement: Judgement) -> Lesson:
    good, bad = ([_steps(r) for r in routes] for routes in (judgement.good, judgement.bad))

    def mark(steps: tuple[int, ...]) -> int:
        if steps in good or steps in bad:
            return GOOD if steps in good else BAD
        if any(each[: len(steps)] == steps for each in good):
            return TOWARDS_GOOD
        return PAST_BAD * any(steps[: len(each)] == each for each in bad)

    hops = []
    for hop, (walkers, _) in zip(lesson.hops, marked_walkers(located), strict=True):
        marks = [
            mark((*_steps(walker.route), edge.fact))
            for walker in walkers
            for block in walker.blocks
            for edge in block.edges
        ]
        hops.append(hop._replace(marks=torch.tensor(marks, dtype=torch.int8)))
    return lesson._replace(hops=hops)


def _steps(route: Route) -> tuple[int, ...]:
    return route.start.id, *(edge.fact for edge in route.edges)


def _unmarked(lesson: Lesson) -> Lesson:
    return lesson._replace(hops=[hop._replace(marks=hop.marks * 0) for hop in lesson.hops])
