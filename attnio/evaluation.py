"""path@k, tgt@k and relation accuracy, from the code that serves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from attnio.model.config import STEPS
from attnio.protocol import Protocol
from attnio.ranking.ranker import Ranker, gold_steps, named_steps, ranking
from attnio.ranking.search import Search
from attnio.schema import MAX_K, MAX_TEXT, MAX_TURNS, Query, Turn
from graph_store.errors import InvalidInputError
from loaders.records import Example, GoldStep

Steps = tuple[GoldStep, ...]
CUTOFFS = (1, 3, 5, 10, 25)
LOSSES = ("graph", "linking", "hub_cap", "beam", "ranking")
CALIBRATION_BINS = 10


class Result(NamedTuple):
    """How one example went. Failures count like any other."""

    measures: dict[str, bool]
    confidence: float = 0.0
    """The top path's probability."""


def measures(example: Example, paths: Sequence[Steps]) -> dict[str, bool]:
    """Score a ranking, whoever made it."""
    ends = list(dict.fromkeys(path[-1].end for path in paths))
    scores = {f"tgt@{k}": not set(ends[:k]).isdisjoint(example.answers) for k in CUTOFFS}
    if not example.path:
        return scores
    relations = [(step.relation, step.reverse) for step in example.path]
    top = [(step.relation, step.reverse) for step in paths[0]] if paths else None
    found = {f"path@{k}": example.path in paths[:k] for k in CUTOFFS}
    return found | scores | {"relation": top == relations}


def default_hops(examples: Sequence[Example]) -> int:
    """Two, as in a request, unless the examples have longer paths or don't say how long."""
    return max(2, *(min(len(example.path) or STEPS, STEPS) for example in examples))


def judge(ranker: Ranker, example: Example, protocol: Protocol, hops: int) -> Result:
    turns = [Turn(role=t.role, text=t.text[-MAX_TEXT:]) for t in example.dialogue[-MAX_TURNS:]]
    start = [example.start] if protocol == "given-start" and example.start else None
    if start and not ranker.store.named(start[0]):
        return Result(measures(example, []) | _losses(example, "graph"))
    # A path that opens a conversation has no turn before it, which a request may not lack.
    query = Query.model_construct(
        dialogue=turns or [Turn.model_construct(role="user", text="")], start=start, max_hops=hops
    )
    search, revision = ranker.store.read(lambda: ranker.search(query))
    best = ranking(search, revision, MAX_K).paths
    scores = measures(example, [gold_steps(path) for path in best])
    lost = None if scores.get("path@1", True) else _lost_to(search, example.path)
    return Result(scores | _losses(example, lost), best[0].probability if best else 0.0)


def _losses(example: Example, lost: str | None) -> dict[str, bool]:
    return {f"lost_to_{cause}": cause == lost for cause in LOSSES} if example.path else {}


def _lost_to(search: Search, gold: Steps) -> str:
    """The first stage that a gold path didn't get through."""
    if all(start.node.name != gold[0].start for start in search.starts):
        return "linking" if search.scene.store.named(gold[0].start) else "graph"
    for depth, step in enumerate(gold):
        walkers = search.layers[depth].walkers if depth < len(search.layers) else []
        blocks = [
            block
            for walker in walkers
            if walker.route.start.name == gold[0].start
            and named_steps(walker.route) == gold[:depth]
            for block in walker.blocks
        ]
        if not blocks:
            return "beam"
        kind = [e for b in blocks for e in b.edges if (e.relation, e.reverse) == step[1:3]]
        if all(edge.target.name != step.end for edge in kind):
            return "hub_cap" if kind and kind[0].fan_out > len(kind) else "graph"
    return "ranking"


def summarise(results: Sequence[Result]) -> dict[str, float]:
    """Percentages, each over the examples that have the measure."""
    summary: dict[str, float] = {"examples": len(results)}
    for name in dict.fromkeys(name for result in results for name in result.measures):
        hits = [result.measures[name] for result in results if name in result.measures]
        summary[name] = round(100 * sum(hits) / len(hits), 2)
    pairs = [(r.confidence, r.measures["path@1"]) for r in results if "path@1" in r.measures]
    if pairs:
        confidence, right = np.array(pairs).T
        bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
        gap = np.abs(np.bincount(bins, confidence - right)).sum() / len(pairs)
        summary["calibration_error"] = round(100 * float(gap), 2)
    return summary


def evaluate(
    ranker: Ranker,
    examples: Sequence[Example],
    protocol: Protocol,
    progress: Callable[[int, int], None] | None = None,
    hops: int | None = None,
) -> dict[str, float]:
    if not examples:
        raise InvalidInputError("There are no examples to evaluate on.")
    if protocol == "given-start" and not all(example.start for example in examples):
        raise InvalidInputError("Some examples name no start. Use --protocol text-only.")
    hops = hops or default_hops(examples)
    results = []
    for example in examples:
        results.append(judge(ranker, example, protocol, hops))
        if progress:
            progress(len(results), len(examples))
    return summarise(results)
