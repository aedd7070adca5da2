"""Which of a hub's edges a pull keeps, and a compact record of the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graph_store.claims import Standing, standing
from graph_store.columns import decode_node
from graph_store.database import ANY_DEGREE, Row
from graph_store.offence import offence
from graph_store.records import Edge, Neighbourhood, Node, Sources

PER_RELATION = 100
PER_ENTITY = 400

_TARGET = 6  # A column of the query `edges`.


class _Ranked(NamedTuple):
    """An edge, with the fields that order it first."""

    uncurated: bool
    negated_weight: float
    negated_degree: int
    fact: int
    standing: Standing
    row: Row


class _Shape(NamedTuple):
    """What many cut edges have in common."""

    relation: str
    reverse: bool
    source: str
    weight: float
    fan_out: int
    bar: int
    """The degree from which a target could displace one that was kept."""


@dataclass(frozen=True)
class Capped:
    neighbourhood: Neighbourhood
    entities: frozenset[int]
    """The entity, and the targets that were kept or withheld."""
    cut_targets: NDArray[np.int64]
    """Sorted."""
    cut_facts: NDArray[np.int64]
    """[cut edges, 2]: each one's fact and its shape."""
    shapes: Sequence[_Shape]
    curated: frozenset[int]
    """The facts that stand first in their relations."""

    @property
    def size(self) -> int:
        """Memory, in kept edges."""
        return 5 + len(self.neighbourhood.edges) + len(self.cut_targets) // 20

    def targets(self) -> list[int]:
        """Each once: the kept ones, the least connected first, and then the cut ones."""
        kept = sorted((edge.target.degree, edge.target.id) for edge in self.neighbourhood.edges)
        return list(dict.fromkeys([*(target for _, target in kept), *self.cut_targets.tolist()]))

    def cut_among(self, targets: Collection[int]) -> list[int]:
        """Those of `targets` that a cut edge leads to."""
        if not self.neighbourhood.cut:
            return []
        wanted = np.fromiter(targets, np.int64, len(targets))
        nearest = self.cut_targets.take(self.cut_targets.searchsorted(wanted), mode="clip")
        return sorted(set(wanted[nearest == wanted].tolist()))

    def cut_edges(self, targets: Iterable[Node]) -> list[Edge]:
        found = [
            Edge(fact, shape.relation, shape.reverse, target, *shape[2:5])
            for target in targets
            for fact, shape in self._cut_to(target.id)
        ]
        found.sort(key=self._order)
        return found

    def depends_on(self, degrees: Mapping[int, int]) -> bool:
        """Whether it may differ, now that these entities have changed and have these degrees."""
        return not self.entities.isdisjoint(degrees) or (
            bool(self.shapes) and self._may_gain(degrees)
        )

    def can_be_mended(self, degrees: Mapping[int, int]) -> bool:
        """Whether it still keeps the same edges, so that only their targets need reading again."""
        if self.neighbourhood.node.id in degrees or ANY_DEGREE in degrees.values():
            return False
        if not self.neighbourhood.cut:
            return True
        bars = {shape[:2]: shape.bar for shape in self.shapes}
        # The edges to a target that falls to the bar may give way to cut ones.
        return not self._may_gain(degrees) and all(
            degrees[edge.target.id] > bars.get((edge.relation, edge.reverse), -1)
            for edge in self.neighbourhood.edges
            if edge.target.id in degrees
        )

    def mended(self, nodes: Mapping[int, Node]) -> "Capped":
        edges = [
            edge._replace(target=nodes[edge.target.id]) if edge.target.id in nodes else edge
            for edge in self.neighbourhood.edges
        ]
        edges.sort(key=self._order)
        return replace(self, neighbourhood=replace(self.neighbourhood, edges=tuple(edges)))

    def _order(self, edge: Edge) -> tuple[str, bool, bool, float, int, int]:
        first = edge.fact in self.curated
        return edge.relation, edge.reverse, not first, -edge.weight, -edge.target.degree, edge.fact

    def _may_gain(self, degrees: Mapping[int, int]) -> bool:
        return any(
            degrees[target] >= shape.bar
            for target in self.cut_among(degrees)
            for _, shape in self._cut_to(target)
        )

    def _cut_to(self, target: int) -> list[tuple[int, _Shape]]:
        first, last = (self.cut_targets.searchsorted(target, side) for side in ("left", "right"))
        return [(fact, self.shapes[shape]) for fact, shape in self.cut_facts[first:last].tolist()]


def fair_shares(sizes: Sequence[int]) -> list[int]:
    """How many edges each relation keeps: the smallest choose first, from an equal share."""
    shares = [0] * len(sizes)
    left = PER_ENTITY
    for served, index in enumerate(sorted(range(len(sizes)), key=sizes.__getitem__)):
        shares[index] = min(sizes[index], PER_RELATION, -(-left // (len(sizes) - served)))
        left -= shares[index]
    return shares


_Groups = list[tuple[tuple[str, bool], list[_Ranked]]]


def _group(node: Node, rows: Iterable[Row], sources: Sources) -> tuple[_Groups, list[int]]:
    """The edges that count, best first, and the targets of those that are withheld."""
    # Keyed by fact, since Ladybug walks a self-loop from both of its ends.
    groups: defaultdict[tuple[str, bool], dict[int, _Ranked]] = defaultdict(dict)
    own, withheld = (node.name, node.language), []
    for row in rows:
        _, fact, relation, reverse, claims, curation, target, name, language, degree, _ = row
        if not (stands := standing(claims, curation, sources)):
            continue
        head, tail = ((name, language), own) if reverse else (own, (name, language))
        if not stands.allowed and offence(head, relation, tail):
            withheld.append(target)
        else:
            ranked = _Ranked(not stands.curated, -stands.weight, -degree, fact, stands, row)
            groups[relation, reverse][fact] = ranked
    return [(key, sorted(groups[key].values())) for key in sorted(groups)], withheld


def cap(node: Node, rows: Iterable[Row], sources: Sources) -> Capped:
    """Cap the rows of the query `edges`. Curated facts are kept whatever their number."""
    groups, withheld = _group(node, rows, sources)
    edges: list[Edge] = []
    cut: list[tuple[int, int, int]] = []
    shapes: dict[tuple[str, bool, str, float, int, int], int] = {}
    shares = fair_shares([len(group) for _, group in groups])
    for ((relation, reverse), group), share in zip(groups, shares, strict=True):
        bar = -group[share - 1].negated_degree
        for place, (_, _, _, fact, (source, weight, curated, _), row) in enumerate(group):
            if place < share or curated:
                target = decode_node(*row[_TARGET:])
                edges.append(Edge(fact, relation, reverse, target, source, weight, len(group)))
            else:
                shape = (relation, reverse, source, weight, len(group), bar)
                cut.append((row[_TARGET], fact, shapes.setdefault(shape, len(shapes))))
    table = np.array(sorted(cut), np.int64).reshape(-1, 3)
    return Capped(
        Neighbourhood(node, tuple(edges), len(cut)),
        frozenset([node.id, *withheld, *(edge.target.id for edge in edges)]),
        table[:, 0].copy(),
        table[:, 1:].copy(),
        list(map(_Shape._make, shapes)),
        frozenset(each.fact for _, group in groups for each in group if not each.uncurated),
    )
