"""Rankers that need no network of ours: counts, MiniLM cosine and personalised PageRank.

All use our linker, and start from its most salient entities, since they have none of their own.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import networkx
import numpy as np

from attnio.model.config import Config
from attnio.model.encoder import Encoder, choose_device
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import named_steps
from attnio.ranking.scene import Scene
from attnio.replies.sentences import path_sentence
from graph_store.records import Edge, Node
from graph_store.store import Store
from loaders.records import Example, GoldStep

Baseline = Callable[[Scene, Sequence[Node]], list[Route]]
KEPT = 100
FOLLOWED = 10
COSINE_FACTS = 200


def edges_of(scene: Scene, node: Node) -> list[Edge]:
    return [edge for block in scene.blocks([node.id])[0] for edge in block.edges]


def one_hop(scene: Scene, starts: Iterable[Node]) -> list[Route]:
    return [Route(start, (edge,)) for start in starts for edge in edges_of(scene, start)]


def two_hops(scene: Scene, starts: Sequence[Node], score: Callable[[Route], float]) -> list[Route]:
    """The best paths, among all of one hop and the continuations of the best of those."""
    routes = sorted(one_hop(scene, starts), key=score, reverse=True)
    routes += [
        Route(route.start, (*route.edges, edge))
        for route in routes[:FOLLOWED]
        for edge in edges_of(scene, route.end)
    ]
    return sorted(routes, key=score, reverse=True)[:KEPT]


class Counts:
    """How often training used the path, then its sequence of relations. It reads no text."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._paths: Counter[tuple[GoldStep, ...]] = Counter(e.path for e in examples)
        self._plans = Counter(tuple(step[1:3] for step in e.path) for e in examples)
        self._total = len(examples)

    def __call__(self, scene: Scene, starts: Sequence[Node]) -> list[Route]:
        return two_hops(scene, starts[:1], self._score)

    def _score(self, route: Route) -> float:
        share = (self._plans[tuple(edge[1:3] for edge in route.edges)] + 0.1) / self._total
        fan_out = float(np.prod([edge.fan_out for edge in route.edges]))
        return self._paths[named_steps(route)] + 10 * share / fan_out


class Cosine:
    """Each one-hop fact as a sentence, by its likeness to the last turn. Nothing is cached."""

    def __init__(self) -> None:
        self._encoder = Encoder(Config.encoder, choose_device("auto"), quantise=False)

    def __call__(self, scene: Scene, starts: Sequence[Node]) -> list[Route]:
        routes = one_hop(scene, starts[:1])
        routes = sorted(routes, key=lambda route: route.edges[0].fan_out)[:COSINE_FACTS]
        sentences = [path_sentence(named_steps(route)) for route in routes]
        vectors = self._encoder.phrases([scene.dialogue[-1].text, *sentences])
        order = (vectors[1:] @ vectors[0]).argsort(descending=True, stable=True)
        return [routes[index] for index in order[:KEPT].tolist()]


class PageRank:
    """NetworkX's personalised PageRank over the whole graph. A path scores by its entities."""

    def __init__(self, store: Store) -> None:
        self._graph = networkx.Graph()
        ids = store.entity_ids(store.stats().entities)
        for first in range(0, len(ids), 1_000):
            for around in store.pull(ids[first : first + 1_000]):
                self._graph.add_edges_from((around.node.id, e.target.id) for e in around.edges)

    def __call__(self, scene: Scene, starts: Sequence[Node]) -> list[Route]:
        seeds = {anchor.block.node.id: 0.2 for anchor in scene.anchors} | {starts[0].id: 1.0}
        rank = networkx.pagerank(self._graph, personalization=seeds, tol=1e-9)

        def score(route: Route) -> float:
            return float(np.prod([rank[edge.target.id] for edge in route.edges]))

        return two_hops(scene, starts[:1], score)
