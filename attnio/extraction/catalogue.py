"""A graph's relations, described once, and the few that are worth scoring for a reading."""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

import torch
from torch import Tensor

from attnio.extraction.senses import Sense, senses, stem
from attnio.extraction.traits import SORTS, shape_of
from attnio.model.encoder import Encoder
from attnio.replies.english import PREPOSITIONS
from attnio.replies.wording import relation_words, wording

SHORTLIST = 24
_CACHED = 20_000


class Relation(NamedTuple):
    name: str
    vector: Tensor
    words: Tensor  # [words, width]
    stems: frozenset[str]
    senses: frozenset[Sense]
    traits: list[float]


class Describer:
    """Vectors for phrases and relations, on the CPU."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.vector = lru_cache(_CACHED)(self._vector)
        self.relation = lru_cache(_CACHED)(self._relation)
        self._sorts = torch.stack([self.vector(sort) for sort in SORTS])

    def words(self, words: list[str]) -> Tensor:
        return self._encoder.names(words or ["of"]).cpu()

    def _vector(self, text: str) -> Tensor:
        return self._encoder.phrases([text or "of"])[0].cpu()

    def _relation(self, name: str) -> Relation:
        words = relation_words(name)
        content = [word for word in words.split() if word not in PREPOSITIONS] or [words]
        vector = self.vector(words)
        traits = [*shape_of(words), *(self._sorts @ vector).tolist()]
        traits += [len(content) / 3, bool(wording(name).noun)]
        stems = frozenset(map(stem, content))
        return Relation(name, vector, self.words(content), stems, senses(words), traits)


class Catalogue:
    def __init__(self, describer: Describer, counts: Mapping[str, int]) -> None:
        self.relations = [describer.relation(name) for name in counts]
        self.vectors = torch.stack([relation.vector for relation in self.relations])
        most = math.log1p(max(1, *counts.values()))
        self.shares = torch.tensor([math.log1p(count) / most for count in counts.values()])
        self._places = {name: place for place, name in enumerate(counts)}
        self._by_sense: dict[str | int, list[int]] = {}
        for place, relation in enumerate(self.relations):
            for sense, _ in relation.senses:
                self._by_sense.setdefault(sense, []).append(place)

    def shortlist(self, said: Tensor, hinted: Collection[Sense], used: set[str]) -> list[int]:
        """`said` is two vectors of a reading's words, then its ends'. `used` are by those ends."""
        likeness = self.vectors @ said.T
        scores = likeness[:, :2].amax(1) + 0.4 * likeness[:, 2:].amax(1) + 0.25 * self.shares
        scores[[self._places[name] for name in used]] += 0.25
        scores[[place for sense, _ in hinted for place in self._by_sense.get(sense, ())]] += 0.4
        return scores.topk(min(SHORTLIST, len(scores))).indices.tolist()
