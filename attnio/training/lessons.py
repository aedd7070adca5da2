"""Turn examples into lessons, by the same linking and features that serving uses."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from attnio.model.config import STEPS
from attnio.model.encoder import EncodedTurn, Encoder
from attnio.model.inputs import TURNS, Links
from attnio.model.prior import Prior
from attnio.ranking.blocks import Block
from attnio.ranking.hop_features import hop_features
from attnio.ranking.start_features import start_features
from attnio.ranking.tensors import Vocabulary, encode_relations, read_texts, tags_and_spans
from attnio.training.batches import Lesson, MarkedHop, Tables
from attnio.training.locating import Located, Question, Unanswerable
from attnio.training.marks import marked_walkers
from graph_store.records import Node
from loaders.records import Example


class LessonMaker:
    """Makes lessons from any number of graphs, and the tables that they share."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vocabulary = Vocabulary({})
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
        return Tables(
            turn_states=[turn.states for turn in self._turns],
            turn_ids=[turn.ids for turn in self._turns],
            pieces=self._encoder.pieces.half().cpu(),
            names=torch.cat([self._encoder.names(chunk).half().cpu() for chunk in chunks]),
            relations=encode_relations(self._encoder, list(self._vocabulary.relations)),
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
        self._vocabulary.wordings = scene.wordings
        turns = [self._turn_rows[text] for text in read_texts(scene)]
        tags, spans = tags_and_spans(scene, starts, [self._turns[row] for row in turns])
        hops = [
            MarkedHop(
                hop_features(scene, walkers, prior, self._vocabulary.relation_row),
                self._rows([block for walker in walkers for block in walker.blocks]),
                marks,
            )
            for walkers, marks in marked_walkers(located)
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
