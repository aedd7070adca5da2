"""A sample of a graph, and random walks over it that favour no relation too much."""

from collections import defaultdict
from random import Random

from attnio.linking.english import FUNCTION_WORDS
from attnio.ranking.blocks import is_foreign
from attnio.ranking.hop_features import Route
from attnio.training.routes import Kind
from graph_store.records import Edge, Node
from graph_store.store import Store

SAMPLED_ENTITIES = 4_000
NAMES_PER_END = 10
RETURN = 0.3
PLAIN_NAMES = 0.04
"""How often a walk begins at a name like "It" or "Up", if the graph has any."""


class Walks:
    def __init__(self, store: Store, random: Random) -> None:
        self._store, self._random = store, random
        self.wordings = store.wordings()
        ids = store.entity_ids(SAMPLED_ENTITIES)
        starts: dict[Kind, dict[int, Node]] = defaultdict(dict)
        self.rivals: dict[str, set[str]] = defaultdict(set)
        for first in range(0, len(ids), 500):
            for around in store.pull(ids[first : first + 500]):
                relations = {edge.relation for edge in around.edges}
                for relation in relations:
                    self.rivals[relation] |= relations
                for edge in around.edges:
                    starts[edge.relation, edge.reverse][around.node.id] = around.node
                    starts[edge.relation, not edge.reverse][edge.target.id] = edge.target
        # The questions are English, so they are about English names where there are any.
        self._starts = {
            kind: [node for node in nodes.values() if not is_foreign(node)] or list(nodes.values())
            for kind, nodes in starts.items()
        }
        self._plain = [
            (node, kind)
            for kind, nodes in self._starts.items()
            for node in nodes
            if node.name.istitle() and node.name.lower() in FUNCTION_WORDS
        ]
        self._weights = [len(nodes) ** 0.65 for nodes in self._starts.values()]

    @property
    def kinds(self) -> list[Kind]:
        return list(self._starts)

    def ends(self) -> dict[Kind, list[str]]:
        """A few names that each relation and direction leads to."""
        return {
            (relation, not reverse): [node.name for node in nodes[:NAMES_PER_END]]
            for (relation, reverse), nodes in self._starts.items()
        }

    def groups(self, node: Node) -> dict[Kind, list[Edge]]:
        groups: dict[Kind, list[Edge]] = defaultdict(list)
        for edge in self._store.pull([node.id])[0].edges:
            if (edge.relation, edge.reverse) in self._starts:
                groups[edge.relation, edge.reverse].append(edge)
        return groups

    def lacking(self, node: Node, kind: Kind) -> list[Kind]:
        """What a few other entities with `kind` have, and this one hasn't."""
        peers = self._random.choices(self._starts[kind], k=3)
        has = {relation for relation, _ in self.groups(node)}
        return [each for peer in peers for each in self.groups(peer) if each[0] not in has]

    def beginnings(self, count: int) -> list[tuple[Node, Kind]]:
        kinds = self._random.choices(self.kinds, self._weights, k=count)
        chosen = [(self._random.choice(self._starts[kind]), kind) for kind in kinds]
        for at in range(count if self._plain else 0):
            if self._random.random() < PLAIN_NAMES:
                chosen[at] = self._random.choice(self._plain)
        self._store.pull(list({node.id for node, _ in chosen}))
        return chosen

    def walk(self, start: Node, kind: Kind, hops: int) -> Route:
        """Up to `hops` steps, the first of `kind`, that visit no entity twice."""
        route = Route(start)
        for hop in range(hops):
            seen = {node.id for node in route.nodes}
            groups = {
                each: fresh
                for each, edges in self.groups(route.end).items()
                if (fresh := [edge for edge in edges if edge.target.id not in seen])
            }
            if hop and groups:
                back = kind[0], not kind[1]
                returns = back in groups and self._random.random() < RETURN
                kind = back if returns else self._random.choice(list(groups))
            if kind not in groups:
                break
            route = Route(start, (*route.edges, self._random.choice(groups[kind])))
        return route
