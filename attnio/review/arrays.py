"""The whole graph as arrays, in which an entity or a fact is its row's number."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from attnio.review.exposure import fact_exposure
from attnio.review.findings import Finding, Kind

Array = NDArray[Any]


class Arrays:
    """A role is a relation and a side: `2 * relation` for its head, and one more for its tail."""

    def __init__(self, entities: pa.Table, facts: pa.Table) -> None:
        self.entities = entities
        self.ids: Array = entities["id"].to_numpy()
        both = pa.chunked_array(facts["head"].chunks + facts["tail"].chunks, pa.int64())
        ends = pc.index_in(both, entities["id"]).fill_null(-1).to_numpy().reshape(2, -1)
        whole = (ends >= 0).all(axis=0)  # A scan beside a writer can miss an end.
        self.facts = facts if whole.all() else facts.filter(whole)
        self.ends: Array = ends[:, whole].astype(np.int64)  # [head or tail, facts]
        self.head, self.tail = self.ends
        self.fact_ids: Array = self.facts["id"].to_numpy()
        self.relation, self.relations = coded(self.facts["relation"])
        self.roles: Array = 2 * self.relation + np.array([[0], [1]])
        self.degree: Array = np.bincount(self.ends.ravel(), minlength=len(self.ids))

    @cached_property
    def namespace(self) -> Array:
        return coded(self.entities["namespace"])[0]

    @cached_property
    def played(self) -> sparse.csr_array:
        """[entities, roles]: in how many facts."""
        return tally(self.ends, self.roles, (len(self.ids), 2 * len(self.relations)))

    @cached_property
    def fan_out(self) -> Array:
        """[head or tail, facts]: how many facts that end has in the same role."""
        return entries(self.played, self.ends, self.roles)

    @cached_property
    def players(self) -> Array:
        """[roles]: how many entities have it."""
        return np.bincount(self.played.indices, minlength=self.played.shape[1])

    @cached_property
    def repeaters(self) -> Array:
        """[roles]: how many entities have it more than once."""
        return np.bincount(self.played.indices[self.played.data > 1], minlength=len(self.players))

    def exposure(self, facts: Array | Sequence[int]) -> Array:
        return fact_exposure(self.degree[self.ends[:, facts]], self.fan_out[:, facts])

    def around(self, focus: Array) -> Array:
        """The facts with an end in `focus`, which is a mask of the entities."""
        return np.flatnonzero(focus[self.head] | focus[self.tail])

    def about(self, kind: Kind, facts: Sequence[int], likelihood: float, reason: str) -> Finding:
        rows = list(facts)
        ends = tuple(set(self.ids[self.ends[:, rows]].ravel().tolist()))
        ids, exposure = tuple(self.fact_ids[rows].tolist()), float(self.exposure(rows).max())
        return Finding(kind, ids, ends, float(likelihood), exposure, reason)

    def name(self, entity: int) -> str:
        return str(self.entities["name"][entity].as_py())

    def role_name(self, role: int) -> str:
        return f"the {('head', 'tail')[role % 2]} of “{self.relations[role // 2]}”"


def coded(column: pa.ChunkedArray) -> tuple[Array, list[str]]:
    """A number for each value, and the values that the numbers stand for."""
    encoded = column.combine_chunks().dictionary_encode()
    return encoded.indices.to_numpy().astype(np.int64), encoded.dictionary.to_pylist()


def tally(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(rows.size), (rows.ravel(), columns.ravel())), shape=shape)


def entries(matrix: sparse.csr_array, rows: Array, columns: Array) -> Array:
    found = matrix[rows.ravel(), columns.ravel()] if rows.size else []
    return np.reshape(found, rows.shape)


def pairs_with_equal(keys: Array, members: Array, largest: int) -> Array:
    """[2, pairs]: members that share a key. In a larger group, only those that stand this near."""
    order = np.argsort(keys, kind="stable")
    keys, members = keys[order], members[order]
    found, first = [], np.arange(len(keys))
    for gap in range(1, largest):
        first = first[first + gap < len(keys)]
        first = first[keys[first] == keys[first + gap]]
        found.append(np.stack([members[first], members[first + gap]]))
    return np.concatenate(found, axis=1)


def probability(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
