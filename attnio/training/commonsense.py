"""Examples from unlabelled conversations: the facts that join one turn to the next."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from torch import Tensor

from attnio.linking.english import FUNCTION_WORDS
from attnio.model.encoder import Encoder
from attnio.ranking.hop_features import Route
from attnio.ranking.memory import BatchCache
from attnio.ranking.ranker import named_steps
from attnio.ranking.scene import Scene
from attnio.training.locating import scenes
from graph_store.aliases import normalise
from graph_store.store import Store
from loaders.gold import group_of
from loaders.records import Example, Utterance

COMMONEST_SHARE = 0.12
ON_TOPIC = 0.08
"""Most words that two turns hold are joined by chance. Their turns aren't about them."""


def joining_facts(
    store: Store, encoder: Encoder, conversations: Sequence[tuple[Utterance, ...]], seed: int
) -> list[Example]:
    vectors = BatchCache[str, Tensor](50_000, lambda texts: list(encoder.phrases(texts)))

    def likeness(name: str, turn: Utterance) -> float:
        one, other = vectors([name, turn.text])
        return max(float(one @ other), 0)

    pairs = [(turns, at) for turns in conversations for at in range(1, len(turns))]
    examples = []
    found = scenes(store, [turns[at - 1 : at + 1] for turns, at in pairs])
    for (turns, at), scene in zip(pairs, found, strict=True):
        scored = [
            (likeness(route.start.name, turns[at - 1]) * likeness(route.end.name, turns[at]), route)
            for route in _joins(scene)
        ]
        if scored and (best := max(scored, key=lambda pair: pair[0]))[0] >= ON_TOPIC:
            [step] = steps = named_steps(best[1])
            examples.append(
                Example(group_of(turns), turns[:at], step.start, steps, (step.end,), turns[at].text)
            )
    return _evened(examples, Random(seed))


def _joins(scene: Scene) -> list[Route]:
    """The facts from an entity of the first turn to one that the second brings in."""
    named = [c for c in scene.candidates if normalise(c.node.name) not in FUNCTION_WORDS]
    said = [c.node for c in named if any(m.turn == 0 for m in c.sure)]
    new = {c.node.id for c in named if c.sure and c.mentions[0].turn == 1}
    return [
        Route(around.node, (edge,))
        for around in scene.store.pull([node.id for node in said if new])
        for edge in around.edges
        if edge.target.id in new
    ]


def _evened(examples: Sequence[Example], random: Random) -> list[Example]:
    """Thin out any relation that would swamp the rest. Those are the vague ones."""
    counts = Counter(example.path[0].relation for example in examples)
    most = max(COMMONEST_SHARE * len(examples), 10)
    return [e for e in examples if random.random() < most / counts[e.path[0].relation]]
