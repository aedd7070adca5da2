"""One step's edges as tensors, with what the model is told about each. Training uses it too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from attnio.model import prior as counted
from attnio.model.inputs import ONWARD, Hop
from attnio.model.prior import Keys, Prior, keys, pair_keys
from attnio.ranking.blocks import Block, edge_key, relation_key
from attnio.ranking.scene import Scene, among
from graph_store.records import Edge, Node

_OF_ENTITY = counted.START, counted.TARGET, counted.LAST, counted.MENTIONED, counted.TALKED_OF


class Route(NamedTuple):
    """A path so far."""

    start: Node
    edges: tuple[Edge, ...] = ()

    @property
    def nodes(self) -> list[Node]:
        return [self.start, *(edge.target for edge in self.edges)]

    @property
    def end(self) -> Node:
        return self.edges[-1].target if self.edges else self.start


class Walker(NamedTuple):
    parent: int
    route: Route
    blocks: list[Block]


def hop_features(
    scene: Scene, walkers: Sequence[Walker], prior: Prior, relation_row: Callable[[str, bool], int]
) -> Hop:
    blocks = [block for walker in walkers for block in walker.blocks]
    sizes = np.concatenate([block.sizes for block in blocks])
    group = np.repeat(np.arange(len(sizes)), sizes)
    counts = [sum(len(block.sizes) for block in walker.blocks) for walker in walkers]
    owner = np.repeat(np.arange(len(walkers)), counts)
    history = np.array([_history(walker.route) for walker in walkers], np.int64)

    edges = np.concatenate([block.keys for block in blocks])
    targets = np.concatenate([block.targets for block in blocks])
    start, before, here, came_by, _ = history[owner[group]].T
    mentioned = _mentioned(scene, targets, here)
    popular = np.log1p(_popularity(scene, prior, edges, targets, came_by, start, here))
    features = np.column_stack(
        [
            np.concatenate([block.features for block in blocks]),
            mentioned,
            popular,
            _nearness(scene, targets, start, here),
            targets == start,
            targets == before,
            targets == here,
            edges == ~came_by,
            np.full(len(edges), scene.dialogue[-1].role == "assistant"),
            np.full(len(edges), scene.last == 0),
        ]
    )

    kinds = np.concatenate([block.kind_keys for block in blocks])
    strongest = np.maximum.reduceat(
        np.column_stack([mentioned[:, 0], mentioned[:, 1:3].max(axis=1), popular[:, 0]]),
        sizes.cumsum() - sizes,
    )
    group_features = np.column_stack(
        [
            np.concatenate([block.group_features(scene.wordings) for block in blocks]),
            strongest,
            np.log1p(prior.count(keys(counted.GROUP, history[owner, 2], kinds))),
            kinds == history[owner, 4],
            kinds == ~history[owner, 4],
        ]
    )
    onward = [
        [relation_row(name, False) for name in names] + [-1] * (ONWARD - len(names))
        for block in blocks
        for names in block.onward
    ]
    return Hop(
        parent=torch.tensor([walker.parent for walker in walkers]),
        walker=torch.from_numpy(owner),
        relation=torch.tensor([relation_row(*kind) for block in blocks for kind in block.kinds]),
        onward=torch.tensor(onward, dtype=torch.int32),
        group_features=torch.from_numpy(group_features.astype(np.float16)),
        group=torch.from_numpy(group),
        features=torch.from_numpy(features.astype(np.float16)),
    )


def _history(route: Route) -> tuple[int, int, int, int, int]:
    """The start, the entity before this one, this one, and the edge and relation that led here."""
    if not route.edges:
        return route.start.id, 0, route.start.id, 0, 0
    last = route.edges[-1]
    kind = relation_key(last.relation, last.reverse)
    return route.start.id, route.nodes[-2].id, route.end.id, edge_key(last), kind


def _mentioned(scene: Scene, targets: Keys, here: Keys) -> NDArray[np.float32]:
    """Named in the last turn, the one before, earlier, only perhaps, or in a turn with `here`."""
    rows = np.zeros((len(targets), 5), np.float32)
    named = np.sort(np.fromiter(scene.by_id, np.int64))
    for index in np.flatnonzero(among(targets, named)):
        target, source = scene.by_id[targets[index]], scene.by_id.get(here[index])
        turns = {mention.turn for mention in target.sure}
        rows[index, min(scene.last - max(turns), 2) if turns else 3] = 1
        rows[index, 4] = source is not None and any(m.turn in turns for m in source.mentions)
    return rows


def _nearness(scene: Scene, targets: Keys, start: Keys, here: Keys) -> NDArray[np.float32]:
    """Next to another entity of the last turn, to one of an earlier turn, or to the start."""
    rows = np.zeros((len(targets), 3), np.float32)
    for block, turns_ago in scene.anchors:
        near = among(targets, block.neighbours) & (here != block.node.id)
        rows[:, min(turns_ago, 1)] += near & (start != block.node.id)
        rows[:, 2] += near & (start == block.node.id)
    return np.log1p(rows)


def _popularity(
    scene: Scene, prior: Prior, edges: Keys, targets: Keys, came_by: Keys, start: Keys, here: Keys
) -> NDArray[np.int32]:
    """How often the training dialogues took this edge, or named its end in this company."""
    wanted = [
        keys(counted.EDGE, edges),
        keys(counted.EDGE, ~edges),
        keys(counted.USERS_EDGE, edges),
        keys(counted.SEQUEL, came_by, edges),
        keys(counted.ENDING, came_by, edges),
        *(keys(kind, targets) for kind in _OF_ENTITY),
        keys(counted.TALKED_OF, here),
        pair_keys(counted.BESIDE, here, targets),
        pair_keys(counted.BESIDE, start, targets),
    ]
    anchors = np.array([anchor.block.node.id for anchor in scene.anchors], np.int64)[:, None]
    company = [
        keys(counted.TOGETHER, anchors, targets),
        pair_keys(counted.BESIDE, anchors, targets),
    ]
    others = (prior.count(np.stack(company)) * (anchors != start)).sum(axis=1)
    return np.vstack([prior.count(np.stack(wanted)), others]).T
