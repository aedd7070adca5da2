"""Count what labelled dialogues used, for the model's prior."""

from collections.abc import Iterator, Sequence

from attnio.model import prior as counted
from attnio.model.prior import Keys, Prior, keys
from attnio.ranking.blocks import edge_key, relation_key
from attnio.training.locating import Located
from graph_store.ids import entity_id


def _seen(located: Located) -> Iterator[Keys]:
    scene, route = located.scene, located.routes[0]
    nodes, edges = [node.id for node in route.nodes], [edge_key(edge) for edge in route.edges]
    yield keys(counted.MENTIONED, list(scene.by_id))
    yield keys(counted.START, nodes[0])
    yield keys(counted.TARGET, nodes[1:])
    yield keys(counted.EDGE, edges)
    yield keys(counted.SEQUEL, [0, *edges[:-1]], edges)
    yield keys(counted.GROUP, nodes[:-1], [relation_key(*edge[1:3]) for edge in route.edges])
    for anchor in scene.anchors:
        yield keys(counted.TOGETHER, anchor.block.node.id, nodes)


def _mark(group: str) -> Keys:
    return keys(counted.CONVERSATION, entity_id("conversation", "", group))


def has_counted(prior: Prior, group: str) -> bool:
    return bool(prior.count(_mark(group)).any())


def count(located: Sequence[Located], before: Prior) -> tuple[Prior, dict[str, Prior]]:
    """The prior with these examples in it, and each conversation's own part of that.

    A conversation that `before` already holds isn't counted again.
    """
    seen: dict[str, list[Keys]] = {}
    for each in located:
        if each.example.path:
            seen.setdefault(each.example.group, []).extend(_seen(each))
    new: list[Keys] = []
    for group, parts in seen.items():
        if not has_counted(before, group):
            new += [_mark(group), *parts]
    return before.plus(new), {group: Prior.of(parts) for group, parts in seen.items()}
