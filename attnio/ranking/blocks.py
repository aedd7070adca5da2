"""An entity's edges as arrays, kept for as long as the store keeps its neighbourhood."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from attnio.model.inputs import ONWARD
from attnio.replies.wording import Wordings, spoken, wording
from graph_store.ids import fact_id
from graph_store.records import CURATOR, Edge, Neighbourhood, Node


@lru_cache(maxsize=10_000)
def relation_key(relation: str, reverse: bool) -> int:
    """A number for a relation and direction. The opposite direction has its complement."""
    key = fact_id(0, relation, 0)
    return ~key if reverse else key


@lru_cache(maxsize=10_000)
def _grammar(relation: str, reverse: bool) -> tuple[int, int, int, int]:
    """Which end the relation's verb or noun points at. Word order then tells the direction."""
    said, sign = wording(relation), -1 if reverse else 1
    verb = not (said.active or said.noun or said.role)
    return sign * verb, sign * bool(said.active), sign * bool(said.noun), sign * bool(said.role)


def edge_key(edge: Edge) -> int:
    return ~edge.fact if edge.reverse else edge.fact


def is_foreign(node: Node) -> bool:
    return node.language not in ("", "en")


def _onward(group: Sequence[Edge]) -> list[str]:
    """Other relations that the group's ends have, as far as their samples show."""
    seen = {link.relation: None for edge in group[:3] for link in edge.target.sample}
    seen.pop(group[0].relation, None)
    return list(seen)[:ONWARD]


class Block:
    """Edges that leave one entity. `rescued` ones lie past its cap, and lead to a mention."""

    def __init__(self, node: Node, edges: Sequence[Edge], cut: int = 0, rescued: bool = False):
        self.node, self.edges, self.cut = node, edges, cut
        groups = [list(run) for _, run in groupby(edges, lambda e: (e.relation, e.reverse))]
        self.kinds = [(run[0].relation, run[0].reverse) for run in groups]
        self.kind_keys = np.array([relation_key(*kind) for kind in self.kinds], np.int64)
        self.onward = [_onward(run) for run in groups]
        self.sizes = np.array([len(run) for run in groups], np.int64)
        self.keys = np.array([edge_key(edge) for edge in edges], np.int64)
        self.targets = np.array([edge.target.id for edge in edges], np.int64)
        self.added = np.array([e.source == CURATOR and e.weight >= 1 for e in edges], np.bool_)
        self.neighbours = np.unique(self.targets)
        group_rows = [(run[0].fan_out, len(run), node.degree, rescued) for run in groups]
        self._counts = np.log1p(np.array(group_rows, np.float32).reshape(-1, 4)) / 2
        self._by_names = self._group_features({})
        edge_rows = [
            (e.target.degree, min(max(e.weight, 0), 100), rank, e.target.language != node.language)
            for run in groups
            for rank, e in enumerate(run)
        ]
        self.features = np.log1p(np.array(edge_rows, np.float32).reshape(-1, 4)) / 2

    def group_features(self, wordings: Wordings) -> NDArray[np.float32]:
        worded = wordings and any(relation in wordings for relation, _ in self.kinds)
        return self._group_features(wordings) if worded else self._by_names

    def _group_features(self, wordings: Wordings) -> NDArray[np.float32]:
        rows = [_grammar(spoken(relation, wordings), reverse) for relation, reverse in self.kinds]
        return np.hstack([self._counts, np.array(rows, np.float32).reshape(-1, 4)])


_blocks: WeakKeyDictionary[Neighbourhood, Block] = WeakKeyDictionary()


def block_of(neighbourhood: Neighbourhood) -> Block:
    block = _blocks.get(neighbourhood)
    if block is None:
        block = Block(neighbourhood.node, neighbourhood.edges, neighbourhood.cut)
        _blocks[neighbourhood] = block
    return block
