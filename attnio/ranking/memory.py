"""The vectors that a ranker can reuse from one request to the next."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Generic, TypeVar

import torch
from cachetools import LRUCache
from torch import Tensor

from attnio.model.encoder import Encoder
from attnio.model.inputs import Links, Relations
from attnio.model.network import Described, Network
from attnio.ranking.blocks import Block
from attnio.ranking.tensors import Vocabulary, encode_relations
from attnio.replies.wording import Wordings
from graph_store.records import Node

DESCRIBED_EDGES = 500_000
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class BatchCache(Generic[K, V]):
    """Keeps the most recently used values, and makes all the missing ones in one call."""

    def __init__(
        self,
        size: int,
        make: Callable[[list[K]], Sequence[V]],
        size_of: Callable[[V], int] | None = None,
    ) -> None:
        self._make = make
        self._values: LRUCache[K, V] = LRUCache(size, size_of)
        self._lock = Lock()

    def __call__(self, keys: Sequence[K]) -> list[V]:
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            made = dict(zip(missing, self._make(missing), strict=True))
            found |= made
            with self._lock:
                self._values.update(made)
        return [found[key] for key in keys]


class Memory:
    """A changed entity comes from the store as a new block or node, so nothing here goes stale.

    It holds for one set of wordings.
    """

    def __init__(self, network: Network, encoder: Encoder, wordings: Wordings) -> None:
        self._network, self._encoder, self.wordings = network, encoder, wordings
        self._relations = BatchCache(20_000, self._encode_relations)
        self._described = BatchCache(DESCRIBED_EDGES, self._describe, lambda rows: len(rows) + 2)

    def relations(self, vocabulary: Vocabulary) -> Relations:
        # A start whose links are all in other sources has none, and a table needs a row.
        rows = torch.stack(self._relations(list(vocabulary.relations) or [""]))
        states, pieces = rows.tensor_split([self._encoder.state_width], dim=1)
        return Relations(states, pieces)

    def described(self, parts: Sequence[Block | Node]) -> Described:
        rows = torch.cat(self._described(parts))
        config = self._network.config
        name, state, in_flow = rows.tensor_split([config.width, 2 * config.width], dim=1)
        return Described(name, state, torch.unflatten(in_flow, 1, (-1, config.heads)))

    def _encode_relations(self, relations: list[str]) -> list[Tensor]:
        return list(torch.cat(encode_relations(self._encoder, relations), dim=1))

    def _describe(self, parts: list[Block | Node]) -> list[Tensor]:
        vocabulary = Vocabulary(self.wordings)
        links = Links(*(part.to(self._encoder.device) for part in vocabulary.links(parts)))
        names = self._encoder.names(list(vocabulary.names))
        described = self._network.describe(links, names, self.relations(vocabulary))
        rows = torch.cat([part.flatten(1) for part in described], dim=1)
        sizes = [len(part.edges) if isinstance(part, Block) else 1 for part in parts]
        return [piece.clone() for piece in torch.split(rows, sizes)]
