"""What kind of thing an entity is, as its roles and types show it. No schema is needed."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from attnio.review.arrays import Array, Arrays, coded, entries, tally

_MOST_TRAITS = 600
_BORROWED = 20.0
"""A rare trait is filled out with this many entities' worth of the traits that go with it."""
_STRAY = 0.003
"""The share of a role's entities that may be of any kind."""
_UNKNOWN_KINSHIP = 0.7


class Kinds:
    """Which traits go together. A trait is a role or a type, and only the commonest count."""

    def __init__(self, graph: Arrays) -> None:
        types = graph.entities["types"].combine_chunks()
        codes, self._types = coded(pa.chunked_array([types.flatten()]))
        typed = pc.list_parent_indices(types).to_numpy()
        every = sparse.hstack(
            [graph.played, tally(typed, codes, (len(graph.ids), len(self._types)))], format="csr"
        )
        sizes = np.bincount(every.indices, minlength=every.shape[1])
        self._traits = np.argsort(-sizes, kind="stable")[:_MOST_TRAITS]
        self.place = np.full(len(sizes), -1)
        self.place[self._traits] = np.arange(len(self._traits))
        self.counts = every[:, self._traits]  # [entities, traits]
        has = self.counts.sign()
        self.size = sizes[self._traits]
        self.together = (has.T @ has).toarray().astype(np.float32)
        np.fill_diagonal(self.together, 0)
        repeated = np.maximum(self.together - 1, 0)
        step = repeated / np.maximum(repeated.sum(axis=1, keepdims=True), 1)
        self._likewise = step @ (repeated / np.maximum(self.size, 1)[:, None].astype(np.float32))
        self._graph = graph

    def chance(self, entities: Array, wanted: Array, own: Array, usual: Array) -> Array:
        """That entities with these ones' traits have the trait `wanted`, less one fact in `own`."""
        found = self.counts[entities].tocoo()
        row, trait = found.row, found.col
        count = found.data - (trait == own[row])
        weight = np.sqrt(count) * (trait != wanted[row])
        itself = entries(self.counts, entities, wanted)[row] > 0
        seen = self.together[trait, wanted[row]] - itself
        prior = 0.9 * self._likewise[trait, wanted[row]] + 0.1 * usual[row]
        each = (np.maximum(seen, 0) + _BORROWED * prior) / (self.size[trait] - 1 + _BORROWED)
        total = np.bincount(row, weight, len(entities))
        mean = np.bincount(row, weight * each, len(entities)) / np.maximum(total, 1)
        stray = _STRAY + 1 / self.size[wanted]  # A rare role has yet to show what it takes.
        return np.where(total > 0, mean + stray * usual / np.maximum(total, 1), usual)

    def kinship(self, first: Array, second: Array) -> Array:
        """The cosine of two entities' traits, each blurred with those that go with it."""
        blurred = self.together / np.maximum(self.size, 1)[:, None] + np.eye(len(self.size)) / 2
        blurred /= np.linalg.norm(blurred, axis=1, keepdims=True)
        alike = blurred @ blurred.T
        one, other = self.counts[first].sqrt(), self.counts[second].sqrt()
        pairs = ((one, other), (one, one), (other, other))
        between, *within = ((right * (left @ alike)).sum(axis=1) for left, right in pairs)
        scale = np.sqrt(within[0] * within[1])
        return np.where(scale > 0, between / np.maximum(scale, 1e-9), _UNKNOWN_KINSHIP)

    def commonest(self, entity: int, but: int) -> str | None:
        span = slice(*self.counts.indptr[entity : entity + 2])
        traits = zip(self.counts.data[span], -self.counts.indices[span], strict=True)
        ranked = (self._traits[-place] for _, place in sorted(traits, reverse=True))
        trait = next((each for each in ranked if each != but), None)
        roles = len(self._graph.players)
        if trait is None or trait < roles:
            return None if trait is None else self._graph.role_name(trait)
        return f"of the type “{self._types[trait - roles]}”"
