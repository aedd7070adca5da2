"""Turn examples into lessons, by the same linking and features that serving uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from attnio.linking.mentions import alias_keys_in, recent_turns
from attnio.model.config import STEPS
from attnio.model.encoder import EncodedTurn, Encoder
from attnio.model.inputs import TURNS, Links
from attnio.model.loss import DOUBLES_BACK, ENDS, MISFIT, PASSES
from attnio.model.prior import Prior
from attnio.ranking.blocks import Block
from attnio.ranking.hop_features import Route, Walker, hop_features
from attnio.ranking.scene import Candidate, Scene
from attnio.ranking.start_features import start_features
from attnio.ranking.tensors import Vocabulary, read_texts, tags_and_spans
from attnio.replies.wording import relation_words
from attnio.training.batches import Lesson, MarkedHop, Tables
from attnio.training.routes import follow, routes_to
from graph_store.records import Node
from graph_store.store import Store
from loaders.records import Example, Utterance

CHUNK = 100
GUESSED_STARTS = 3


@dataclass(frozen=True)
class Question(Example):
    """An example whose answers are all the right ones, as they are wherever there is no path."""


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
        # The text doesn't name it, so the lesson is one of being given the start.
        starts = scene.given([entity.id for entity in scene.store.named(example.start)])
        origins = [start.node for start in starts]
    if example.path or isinstance(example, Unanswerable):
        routes = [r for node in origins if (r := follow(scene, node, example.path[:STEPS]))]
        routes = routes[:1] if example.path else routes
    else:
        names = example.answers[:50]
        answers = [entity.id for name in names for entity in scene.store.named(name)]
        routes = routes_to(scene, origins, answers, hops)
    return Located(example, scene, starts, routes)


class LessonMaker:
    """Makes lessons from any number of graphs, and the tables that they share."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vocabulary = Vocabulary()
        self._turn_rows: dict[str, int] = {}
        self._turns: list[EncodedTurn] = []
        self._links: list[Links] = []
        self._link_rows: dict[Node | tuple[Node, bytes], Tensor] = {}
        self._next_link = 0

    def lessons(
        self, located: Sequence[Located], prior: Prior, own: dict[str, Prior] | None = None
    ) -> list[Lesson]:
        """`own` has the counts that each group of examples put into `prior`."""
        texts = dict.fromkeys(t.text for each in located for t in each.scene.dialogue[-TURNS:])
        new = [text for text in texts if text not in self._turn_rows]
        self._turn_rows |= {text: row for row, text in enumerate(new, len(self._turns))}
        self._turns += self._encoder.turns(new)
        return [
            self._lesson(each, replace(prior, without=(own or {}).get(each.example.group)))
            for each in located
        ]

    def tables(self) -> Tables:
        names = list(self._vocabulary.names)
        chunks = (names[first : first + 20_000] for first in range(0, len(names), 20_000))
        relations = [relation_words(name) for name in self._vocabulary.relations]
        return Tables(
            turn_states=[turn.states for turn in self._turns],
            turn_ids=[turn.ids for turn in self._turns],
            pieces=self._encoder.pieces.half().cpu(),
            names=torch.cat([self._encoder.names(chunk).half().cpu() for chunk in chunks]),
            relations=self._encoder.relations(relations),
            links=Links(*map(torch.cat, zip(*self._links, strict=True))),
        )

    def _rows(self, parts: Sequence[Block | Node]) -> Tensor:
        keys = [(p.node, p.keys.tobytes()) if isinstance(p, Block) else p for p in parts]
        for key, part in zip(keys, parts, strict=True):
            if key not in self._link_rows:
                links = Links(*(column.int() for column in self._vocabulary.links([part])))
                self._links.append(links)
                self._link_rows[key] = torch.arange(len(links.target)).int() + self._next_link
                self._next_link += len(links.target)
        return torch.cat([self._link_rows[key] for key in keys])

    def _lesson(self, located: Located, prior: Prior) -> Lesson:
        scene, starts = located.scene, located.starts
        turns = [self._turn_rows[text] for text in read_texts(scene)]
        tags, spans = tags_and_spans(scene, starts, [self._turns[row] for row in turns])
        hops = [
            MarkedHop(
                hop_features(scene, walkers, prior, self._vocabulary.relation_row),
                self._rows([block for walker in walkers for block in walker.blocks]),
                marks,
            )
            for walkers, marks in _marked_walkers(located)
        ]
        features = torch.from_numpy(start_features(scene, starts, prior)).half()
        rows = self._rows([start.node for start in starts])
        # People often reply with some other fact where the graph lacks the one asked for.
        closed = isinstance(located.example, Question | Unanswerable) or not located.example.path
        steps, trust = _step_weights(located.example), 1.0 if closed else 0.3
        return Lesson(turns, tags, rows, spans, features, hops, steps, trust)


def _step_weights(example: Example) -> Tensor:
    step = torch.arange(STEPS)
    if isinstance(example, Unanswerable):
        counted = (step <= len(example.path)) & (example.start is not None)
    else:
        counted = step >= (0 if example.path else STEPS - 1)
    return counted / counted.sum().clamp(min=1)


def _marked_walkers(located: Located) -> Iterator[tuple[list[Walker], Tensor]]:
    """For each step: the walkers on the way to an answer, and a mark for each of their edges."""
    example, routes = located.example, located.routes
    misfit = isinstance(example, Unanswerable)
    answers = set(example.answers)
    complete = isinstance(example, Question) or not example.path
    origins = {route.start.id for route in routes}
    going = {
        index: Route(start.node)
        for index, start in enumerate(located.starts)
        if start.node.id in origins
    }
    for depth in range(max(len(route.edges) for route in routes) + misfit):
        blocks = located.scene.blocks([route.end.id for route in going.values()])
        walkers = list(map(Walker, going, going.values(), blocks))
        going = {}
        marks: list[int] = []
        for _, so_far, parts in walkers:
            ahead = [r for r in routes if Route(r.start, r.edges[:depth]) == so_far]
            passes = {r.edges[depth][:3] for r in ahead if len(r.edges) + misfit > depth + 1}
            ends = [r.edges[depth] for r in ahead if len(r.edges) == depth + 1 and not misfit]
            kinds = {edge[1:3] for edge in ends}
            right = answers | {edge.target.name for edge in ends}
            onward = {r.edges[depth][1:3] for r in ahead if len(r.edges) > depth and complete}
            for edge in (edge for block in parts for edge in block.edges):
                mark = MISFIT if misfit and not passes else 0
                if edge.target.id == so_far.start.id and edge[1:3] in onward:
                    mark = DOUBLES_BACK
                if passes and edge[:3] in passes:
                    going[len(marks)] = Route(so_far.start, (*so_far.edges, edge))
                    mark = PASSES
                if edge[1:3] in kinds and edge.target.name in right:
                    mark = ENDS
                marks.append(mark)
        yield walkers, torch.tensor(marks, dtype=torch.int8)
