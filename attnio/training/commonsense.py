"""Examples from unlabelled conversations: the facts that join one turn to the next."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from attnio.linking.english import FUNCTION_WORDS
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import named_steps
from attnio.training.locating import scenes
from graph_store.aliases import normalise
from graph_store.store import Store
from loaders.gold import group_of
from loaders.records import Example, Utterance

COMMONEST_SHARE = 0.06


def joining_facts(
    store: Store, conversations: Sequence[tuple[Utterance, ...]], seed: int
) -> list[Example]:
    random = Random(seed)
    pairs = [(turns, at) for turns in conversations for at in range(1, len(turns))]
    examples = []
    found = scenes(store, [turns[at - 1 : at + 1] for turns, at in pairs])
    for (turns, at), scene in zip(pairs, found, strict=True):
        named = [c for c in scene.candidates if normalise(c.node.name) not in FUNCTION_WORDS]
        said = [c.node for c in named if any(m.turn == 0 for m in c.sure)]
        new = {c.node.id for c in named if c.sure and c.mentions[0].turn == 1}
        routes = [
            Route(around.node, (edge,))
            for around in store.pull([node.id for node in said if new])
            for edge in around.edges
            if edge.target.id in new
        ]
        if routes:
            # Two hubs are joined by chance, and two rare things because the talk is about them.
            weights = [(route.start.degree * route.end.degree) ** -0.5 for route in routes]
            [route] = random.choices(routes, weights)
            steps, answers = named_steps(route), (route.end.name,)
            examples.append(
                Example(
                    group_of(turns), turns[:at], route.start.name, steps, answers, turns[at].text
                )
            )
    return _evened(examples, random)


def _evened(examples: Sequence[Example], random: Random) -> list[Example]:
    """Thin out any relation that would swamp the rest. Those are the vague ones."""
    counts = Counter(example.path[0].relation for example in examples)
    most = max(COMMONEST_SHARE * len(examples), 10)
    return [e for e in examples if random.random() < most / counts[e.path[0].relation]]
