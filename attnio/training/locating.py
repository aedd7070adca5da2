"""Find examples in a graph: their candidate starts, and their routes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from attnio.linking.mentions import alias_keys_in, recent_turns
from attnio.model.config import STEPS
from attnio.ranking.hop_features import Route
from attnio.ranking.scene import Candidate, Scene
from attnio.training.routes import follow, routes_to
from graph_store.store import Store
from loaders.records import Example, GoldStep, Utterance

CHUNK = 100
GUESSED_STARTS = 3


@dataclass(frozen=True)
class Question(Example):
    """An example whose answers are all the right ones, as they are wherever there is no path."""


@dataclass(frozen=True)
class Joining(Question):
    """A question that names both ends of its path, which is as good walked from either."""


@dataclass(frozen=True)
class Unanswerable(Example):
    """A question that follows `path`, which may be empty, and then asks for what isn't there."""


@dataclass(frozen=True)
class Located:
    """An example, found in a graph."""

    example: Example
    scene: Scene
    starts: list[Candidate]
    routes: list[Route]


def scenes(store: Store, dialogues: Sequence[Sequence[Utterance]]) -> Iterator[Scene]:
    for first in range(0, len(dialogues), CHUNK):
        chunk = [each or [Utterance("user", "")] for each in dialogues[first : first + CHUNK]]
        # One query fills the store's cache for the whole chunk.
        turns = [recent_turns([turn.text for turn in dialogue]) for dialogue in chunk]
        store.lookup(set().union(*map(alias_keys_in, turns)))
        yield from (Scene(store, dialogue) for dialogue in chunk)


def locate(store: Store, examples: Sequence[Example], hops: int = STEPS) -> list[Located]:
    """The examples that the graph can teach. `hops` bounds the search for answers with no path."""
    found = zip(examples, scenes(store, [example.dialogue for example in examples]), strict=True)
    return [located for pair in found if (located := _locate(*pair, hops)).routes]


def _locate(example: Example, scene: Scene, hops: int) -> Located:
    starts = scene.candidates
    origins = [start.node for start in starts if start.node.name == example.start]
    if example.start is None:
        origins = [start.node for start in starts[:GUESSED_STARTS]]
    elif not origins:
        named = scene.store.named(example.start)
        renamed = {entity.id for entity in named if entity.name != example.start}
        if not (origins := [start.node for start in starts if start.node.id in renamed]):
            # The text doesn't name it, so the lesson is one of being given the start.
            starts = scene.given([entity.id for entity in named])
            origins = [start.node for start in starts]
    origins = [around.node for around in scene.store.pull([n.id for n in origins]) if around.edges]
    if example.path or isinstance(example, Unanswerable):
        routes = [r for node in origins if (r := follow(scene, node, example.path[:STEPS]))]
        routes = routes[:1] if example.path else routes
        if isinstance(example, Joining):
            back = [GoldStep(s.end, s.relation, not s.reverse, s.start) for s in example.path[::-1]]
            ends = [start.node for start in starts if start.node.name == back[0].start]
            routes += [route for node in ends if (route := follow(scene, node, back))]
    else:
        names = example.answers[:50]
        answers = [entity.id for name in names for entity in scene.store.named(name)]
        routes = routes_to(scene, origins, answers, hops)
    return Located(example, scene, starts, routes)
