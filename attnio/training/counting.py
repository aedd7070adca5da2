"""Count what labelled dialogues used, for the model's prior."""

from collections.abc import Iterator, Sequence

import numpy as np

from attnio.model import prior as counted
from attnio.model.prior import Keys, Prior, keys, pair_keys
from attnio.ranking.blocks import edge_key, relation_key
from attnio.ranking.scene import Scene
from attnio.training.locating import Located
from graph_store.ids import entity_id
from loaders.records import Utterance


def _seen(located: Located) -> Iterator[Keys]:
    scene, route = located.scene, located.routes[0]
    nodes, edges = [node.id for node in route.nodes], [edge_key(edge) for edge in route.edges]
    yield keys(counted.MENTIONED, list(scene.by_id))
    yield keys(counted.START, nodes[0])
    yield keys(counted.TARGET, nodes[1:])
    yield keys(counted.EDGE, edges)
    yield keys(counted.SEQUEL, [0, *edges[:-1]], edges)
    yield keys(counted.GROUP, nodes[:-1], [relation_key(*edge[1:3]) for edge in route.edges])
    yield keys(counted.ENDING, [0, *edges][-2], edges[-1])
    yield keys(counted.LAST, nodes[-1])
    if scene.dialogue[-1].role == "assistant":
        yield keys(counted.USERS_EDGE, edges)
    for anchor in scene.anchors:
        yield keys(counted.TOGETHER, anchor.block.node.id, nodes)


def _named(scene: Scene) -> Iterator[Keys]:
    """People name far more entities than their gold paths hold."""
    ids = np.array([c.node.id for c in scene.candidates if any(map(scene.is_name, c.sure))], int)
    first, second = np.triu_indices(len(ids), 1)
    yield keys(counted.TALKED_OF, ids)
    yield pair_keys(counted.BESIDE, ids[first], ids[second])


def _mark(group: str) -> Keys:
    return keys(counted.CONVERSATION, entity_id("conversation", "", group))


def has_counted(prior: Prior, group: str) -> bool:
    return bool(prior.count(_mark(group)).any())


def count(located: Sequence[Located], before: Prior) -> tuple[Prior, dict[str, Prior]]:
    """The prior with these examples in it, and each conversation's own part of that.

    A conversation that `before` already holds isn't counted again.
    """
    seen: dict[str, list[Keys]] = {}
    longest: dict[str, Located] = {}
    for each in sorted(located, key=lambda each: len(each.example.dialogue)):
        if each.example.path:
            seen.setdefault(each.example.group, []).extend(_seen(each))
            longest[each.example.group] = each
    for group, each in longest.items():
        whole = [*each.example.dialogue, Utterance("user", each.example.reply or "")]
        seen[group].extend(_named(Scene(each.scene.store, whole)))
    new: list[Keys] = []
    for group, parts in seen.items():
        if not has_counted(before, group):
            new += [_mark(group), *parts]
    return before.plus(new), {group: Prior.of(parts) for group, parts in seen.items()}
