"""A tagger and biaffine dependency parser (Dozat and Manning, 2017) over frozen word vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

SHAPES = 8
_FARTHEST = 16


class Scores(NamedTuple):
    tags: Tensor  # [sentences, words, tags]
    kinds: Tensor  # [sentences, words, kinds of name]
    arcs: Tensor  # [sentences, words, heads]; the root is its own head
    states: Tensor  # [sentences, words, width]


def shape(word: str) -> int:
    """What the uncased encoder can't see."""
    if word[0].isdigit():
        return 1 + (len(word) == 4 and word.isdigit())
    if word[0].isupper():
        return 3 + word.isupper() + (len(word) == 1)
    return 6 + word.islower() if word[0].isalpha() else 0


def _layer(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU())


class Network(nn.Module):
    def __init__(self, inputs: int, tags: int, kinds: int, roles: int, width: int = 352) -> None:
        super().__init__()
        self.read = nn.Linear(inputs, 256)
        self.shapes = nn.Embedding(SHAPES, 256)
        self.norm = nn.LayerNorm(256)
        self.context = nn.LSTM(256, width // 2, 2, batch_first=True, bidirectional=True)
        self.skip = nn.Linear(256, width)
        self.drop = nn.Dropout(0.1)
        self.tags, self.kinds = nn.Linear(width, tags), nn.Linear(width, kinds)
        self.child, self.head = _layer(width, 192), _layer(width, 192)
        self.affinity = nn.Linear(192, 192)
        self.distance = nn.Linear(192, 2 * _FARTHEST + 1)
        self.role_child, self.role_head = _layer(width, 128), _layer(width, 128)
        self.role = nn.Linear(3 * 128, roles)

    def forward(self, vectors: Tensor, shapes: Tensor) -> Scores:
        """Sentences of one length: [sentences, words, inputs] and [sentences, words]."""
        words = self.drop(self.norm(self.read(vectors) + 0.3 * self.shapes(shapes)))
        states = self.drop(2 * self.context(words)[0] + self.skip(words))
        children = self.child(states)
        arcs = self.affinity(children) @ self.head(states).transpose(1, 2) / 4
        places = torch.arange(vectors.size(1), device=vectors.device)
        apart = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        arcs = arcs + self.distance(children).gather(2, apart.expand_as(arcs))
        return Scores(self.tags(states), self.kinds(states), arcs, states)

    def roles(self, states: Tensor, heads: Tensor) -> Tensor:
        """[sentences, words, roles], given each word's head."""
        child, head = self.role_child(states), self.role_head(states)
        head = head.gather(1, heads[..., None].expand_as(head))
        scores: Tensor = self.role(torch.cat([child, head, child * head], dim=-1))
        return scores


def shapes_of(words: Sequence[str]) -> Tensor:
    return torch.tensor([shape(word) for word in words])
