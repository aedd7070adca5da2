"""Examples from unlabelled conversations: the facts that join one turn to the next."""

from collections.abc import Sequence
from random import Random

from attnio.linking.english import FUNCTION_WORDS
from attnio.ranking.hop_features import Route
from attnio.ranking.ranker import named_steps
from attnio.training.lessons import scenes
from graph_store.aliases import normalise
from graph_store.store import Store
from loaders.records import Example, Utterance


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
                Example(turns[0].text, turns[:at], route.start.name, steps, answers, turns[at].text)
            )
    return examples
