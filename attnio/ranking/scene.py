"""What a dialogue points at in the graph: its candidate starts, and their surroundings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attnio.linking.mentions import Mention, find_mentions, recent_turns
from attnio.model.prior import Keys
from attnio.ranking.blocks import Block, block_of, is_foreign
from graph_store.records import Node
from graph_store.store import Sources, Store
from loaders.records import Utterance

CANDIDATES = 40
ANCHORS = 5
CONCEPT_TURNS = 3
"""Nearly every word is a concept in ConceptNet, so those stay candidates for only a few turns."""


@dataclass(frozen=True)
class Candidate:
    node: Node
    mentions: tuple[Mention, ...] = ()

    @property
    def sure(self) -> list[Mention]:
        return [m for m in self.mentions if not m.nested and (m.whole or m.coverage > 0.8)]

    @property
    def mention(self) -> Mention | None:
        """The latest one, passing over those that lie inside a longer name."""
        return max(self.mentions, key=lambda m: (not m.nested, m.turn), default=None)


class Anchor(NamedTuple):
    """One of the most salient entities, whose neighbours count as near the conversation."""

    block: Block
    turns_ago: int


def among(values: Keys, ascending: Keys) -> NDArray[np.bool_]:
    if not len(ascending):
        return np.zeros(values.shape, np.bool_)
    found: NDArray[np.bool_] = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return found


class Scene:
    def __init__(self, store: Store, dialogue: Sequence[Utterance], sources: Sources = None):
        self.store, self.dialogue, self.sources = store, dialogue, sources
        self.last = len(dialogue) - 1
        self.wordings = store.wordings()
        self.turns = recent_turns([turn.text for turn in dialogue])
        by_entity: dict[int, list[Mention]] = {}
        for mention in find_mentions(store, self.turns):
            concept = mention.node.language and not mention.proper
            if not concept or self.last - mention.turn < CONCEPT_TURNS:
                by_entity.setdefault(mention.node.id, []).append(mention)
        found = [Candidate(mentions[0].node, tuple(mentions)) for mentions in by_entity.values()]
        found.sort(key=self._salience, reverse=True)
        if sources is not None:
            found = found[: 3 * CANDIDATES]
            pulled = store.pull([candidate.node.id for candidate in found], sources)
            found = [c for c, around in zip(found, pulled, strict=True) if around.edges]
        self.candidates = found[:CANDIDATES]
        self.by_id = {candidate.node.id: candidate for candidate in self.candidates}
        self._sure = [c for c in self.candidates if c.sure]
        pulled = store.pull([c.node.id for c in self._sure[:ANCHORS]], sources)
        self.anchors = [
            Anchor(block_of(around), self.last - candidate.sure[-1].turn)
            for candidate, around in zip(self._sure, pulled, strict=False)
        ]

    def given(self, entities: Sequence[int]) -> list[Candidate]:
        """Starts that the caller chose, each with its mentions if the dialogue has any."""
        pulled = self.store.pull(entities, self.sources)
        return [self.by_id.get(a.node.id, Candidate(a.node)) for a in pulled if a.edges]

    def blocks(self, entities: Sequence[int]) -> list[list[Block]]:
        """The edges of each entity: those within its cap, then any others to a mention."""
        mentioned = [candidate.node.id for candidate in self._sure]
        result = []
        for around in self.store.pull(entities, self.sources):
            result.append([block_of(around)])
            if around.cut and (
                edges := self.store.cut_edges(around.node.id, mentioned, self.sources)
            ):
                result[-1].append(Block(around.node, edges, rescued=True))
        return result

    def is_name(self, mention: Mention) -> bool:
        """Whether both the entity and the way it is written look like a proper name."""
        first, stop = mention.words
        parsed = self.turns[mention.turn]
        written = (
            stop - first > 1 or parsed.marked_as_name(first, stop) or parsed.looks_like_name(first)
        )
        return mention.proper and written

    def _salience(self, candidate: Candidate) -> tuple[int, ...]:
        mention = (candidate.sure or candidate.mentions)[-1]
        named = self.is_name(mention)
        return (
            named and bool(candidate.sure),
            not is_foreign(candidate.node),
            bool(candidate.sure) or named,
            mention.turn,
            (mention.span[1] - len(self.turns[mention.turn].text)) // 200,
            mention.span[1] - mention.span[0],
            candidate.node.degree,
            candidate.node.id,
        )
