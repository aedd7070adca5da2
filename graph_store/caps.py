"""Which of a hub's edges a pull keeps, and a compact record of the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graph_store.columns import Standing, decode_node, standing
from graph_store.database import Row
from graph_store.records import Edge, Neighbourhood, Node
from graph_store.store import Sources

PER_RELATION = 100
PER_ENTITY = 400

_TARGET, _TARGET_DEGREE = 6, 9  # Columns of the query `edges`.


class _Ranked(NamedTuple):
    """An edge, with the fields that order it first."""

    uncurated: bool
    negated_weight: float
    negated_degree: int
    fact: int
    standing: Standing
    row: Row


_Shape = tuple[str, bool, str, float, int]
"""What many cut edges have in common: relation, reverse, source, weight and fan-out."""


@dataclass(frozen=True)
class Capped:
    neighbourhood: Neighbourhood
    entities: frozenset[int]
    """The entity and the targets that were kept."""
    cut_targets: NDArray[np.int64]
    """Sorted."""
    cut_facts: NDArray[np.int64]
    """[cut edges, 3]: each one's place in the neighbourhood's order, its fact and its shape."""
    shapes: Sequence[_Shape]

    @property
    def size(self) -> int:
        """Memory, in kept edges."""
        return 5 + len(self.neighbourhood.edges) + len(self.cut_targets) // 20

    def cut_among(self, targets: Collection[int]) -> list[int]:
        """Those of `targets` that a cut edge leads to."""
        if not self.neighbourhood.cut:
            return []
        wanted = np.fromiter(targets, np.int64, len(targets))
        nearest = self.cut_targets.take(self.cut_targets.searchsorted(wanted), mode="clip")
        return sorted(set(wanted[nearest == wanted].tolist()))

    def cut_edges(self, targets: Iterable[Node]) -> list[Edge]:
        found = {}
        for target in targets:
            first = self.cut_targets.searchsorted(target.id, "left")
            last = self.cut_targets.searchsorted(target.id, "right")
            for place, fact, shape in self.cut_facts[first:last].tolist():
                relation, reverse, *rest = self.shapes[shape]
                found[place] = Edge._make((fact, relation, reverse, target, *rest))
        return [found[place] for place in sorted(found)]

    def depends_on(self, entities: frozenset[int]) -> bool:
        return not self.entities.isdisjoint(entities) or bool(self.cut_among(entities))


def fair_shares(sizes: Sequence[int]) -> list[int]:
    """How many edges each relation keeps: the smallest choose first, from an equal share."""
    shares = [0] * len(sizes)
    left = PER_ENTITY
    for served, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[index] = min(sizes[index], PER_RELATION, -(-left // (len(sizes) - served)))
        left -= shares[index]
    return shares


def _group(rows: Iterable[Row], sources: Sources) -> list[tuple[tuple[str, bool], list[_Ranked]]]:
    # Keyed by fact, since Ladybug walks a self-loop from both of its ends.
    groups: defaultdict[tuple[str, bool], dict[int, _Ranked]] = defaultdict(dict)
    for row in rows:
        _, fact, relation, reverse, claims, curation = row[:_TARGET]
        if stands := standing(claims, curation, sources):
            groups[relation, reverse][fact] = _Ranked(
                not stands.curated, -stands.weight, -row[_TARGET_DEGREE], fact, stands, row
            )
    return [(key, sorted(groups[key].values())) for key in sorted(groups)]


def cap(node: Node, rows: Iterable[Row], sources: Sources) -> Capped:
    """Cap the rows of the query `edges`. Curated facts are kept whatever their number."""
    groups = _group(rows, sources)
    edges: list[Edge] = []
    cut: list[tuple[int, int, int, int]] = []
    shapes: dict[_Shape, int] = {}
    shares = fair_shares([len(group) for _, group in groups])
    for ((relation, reverse), group), share in zip(groups, shares, strict=True):
        for place, (_, _, _, fact, (source, weight, curated), row) in enumerate(group):
            if place < share or curated:
                target = decode_node(*row[_TARGET:])
                edges.append(Edge(fact, relation, reverse, target, source, weight, len(group)))
            else:
                shape = (relation, reverse, source, weight, len(group))
                cut.append((row[_TARGET], len(cut), fact, shapes.setdefault(shape, len(shapes))))
    table = np.array(sorted(cut), np.int64).reshape(-1, 4)
    return Capped(
        Neighbourhood(node, tuple(edges), len(cut)),
        frozenset([node.id, *(edge.target.id for edge in edges)]),
        table[:, 0].copy(),
        table[:, 1:].copy(),
        list(shapes),
    )
