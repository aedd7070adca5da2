"""Facts that can't all be true: a second value, a relation beside its negation, and cycles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import connected_components

from attnio.review.arrays import Array, Arrays, tally
from attnio.review.findings import LONGEST_CYCLE, Finding
from attnio.review.relations import is_mutual, is_order, opposed

_MOST_EXCEPTIONS = 0.05
"""A rule is taken to hold for a relation if no larger share of its other facts breaks it."""
_ITSELF = 0.75
"""How much of its own exception a suspect is let off."""
_SLIPS = 0.015
"""The share of exceptions at which half of them are taken to be mistakes."""
_MOST_CYCLES = 1_000
_SMALL_TANGLE = 30
"""Among more entities than this that all reach each other, only cycles of three are listed."""

_Clash = tuple[Sequence[int], float, str]
"""Facts, the likelihood that one of them is wrong, and the reason."""


def contradictions(graph: Arrays, focus: Array) -> Iterator[Finding]:
    near = set(graph.ids[focus].tolist())
    seen: set[frozenset[int]] = set()
    for finder in (_negations, _cycles, _second_values):
        for rows, likelihood, reason in finder(graph, focus):
            found = graph.about("contradiction", _weakest_first(graph, rows), likelihood, reason)
            if frozenset(rows) not in seen and not near.isdisjoint(found.entities):
                seen.add(frozenset(rows))
                yield found


def _second_values(graph: Arrays, focus: Array) -> Iterator[_Clash]:
    one_valued = graph.repeaters - _ITSELF <= _MOST_EXCEPTIONS * graph.players
    several = one_valued[graph.roles] & (graph.fan_out > 1)
    groups = defaultdict(list)
    for side, row in np.argwhere(several).tolist():
        groups[side, graph.ends[side, row], graph.roles[side, row]].append(row)
    values = np.isin(graph.ends, graph.ends[::-1][several]).all(axis=0)
    links = {frozenset(ends) for ends in graph.ends[:, values].T.tolist()}
    for (side, entity, role), rows in groups.items():
        if not focus[graph.ends[:, rows]].any():
            continue
        players, repeaters = graph.players[role], graph.repeaters[role]
        reason = (
            f"“{graph.name(entity)}” is {graph.role_name(role)} {len(rows):,} times, where "
            f"{players - repeaters:,} of {players:,} entities are so only once."
        )
        *others, best = _weakest_first(graph, rows)
        # Many values are a list, and two that a fact joins may be a city and its country.
        likelihood = _erring((repeaters + 0.25) / players) / len(others)
        for row in others:
            joined = frozenset(graph.ends[1 - side, [row, best]].tolist()) in links
            yield [row, best], likelihood / (4 if joined else 1), reason


def _negations(graph: Arrays, focus: Array) -> Iterator[_Clash]:
    for yes, no in opposed(graph.relations):
        rows = [np.flatnonzero(graph.relation == relation) for relation in (yes, no)]
        keys = [graph.head[each] * len(graph.ids) + graph.tail[each] for each in rows]
        _, *places = np.intersect1d(*keys, return_indices=True)
        reason = f"Both “{graph.relations[yes]}” and “{graph.relations[no]}” join these two."
        for pair in zip(rows[0][places[0]], rows[1][places[1]], strict=True):
            yield pair, 0.9, reason


def _cycles(graph: Arrays, focus: Array) -> Iterator[_Clash]:
    """Any one-way relation is checked for loops of one or two facts, and an order for longer."""
    size = len(graph.ids)
    for number in np.unique(graph.relation[graph.around(focus)]):
        name, rows = graph.relations[number], np.flatnonzero(graph.relation == number)
        order = is_order(name)
        if is_mutual(name) and not order:
            continue
        head, tail = graph.ends[:, rows]
        _, there, back = np.intersect1d(head * size + tail, tail * size + head, True, True)
        for length, closing in ((1, there == back), (2, there < back)):
            exceptions = length * (closing.sum() - _ITSELF) / len(rows)
            if closing.any() and (order or exceptions <= _MOST_EXCEPTIONS):
                likelihood = 0.4 * length if order else _erring(exceptions) / 2
                for pair in zip(rows[there[closing]], rows[back[closing]], strict=True):
                    yield pair[:length], likelihood, _round(name, length)
        if order:
            yield from ((each, 0.6, _round(name, len(each))) for each in _long_cycles(graph, rows))


def _long_cycles(graph: Arrays, rows: Array) -> Iterator[list[int]]:
    size = len(graph.ids)
    links = tally(graph.head[rows], graph.tail[rows], (size, size))
    _, tangle = connected_components(links, connection="strong")
    sizes = np.bincount(tangle)
    head, tail = tangle[graph.ends[:, rows]]
    tangles: defaultdict[int, nx.DiGraph] = defaultdict(nx.DiGraph)
    for row in rows[(head == tail) & (sizes[head] > 2)].tolist():
        tangles[tangle[graph.head[row]]].add_edge(*graph.ends[:, row].tolist(), row=row)
    for each in tangles.values():
        small = len(each) <= _SMALL_TANGLE
        cycles = nx.simple_cycles(each, LONGEST_CYCLE) if small else _triangles(each)
        for cycle in islice((cycle for cycle in cycles if len(cycle) > 2), _MOST_CYCLES):
            yield [each[a][b]["row"] for a, b in nx.utils.pairwise(cycle, cyclic=True)]


def _triangles(links: nx.DiGraph) -> Iterator[list[int]]:
    for a, b in links.edges:
        if a < b:
            yield from ([a, b, c] for c in links[b] if a < c != b and a in links[c])


def _round(relation: str, length: int) -> str:
    shape = ("joins an entity to itself", "runs both ways", f"runs in a circle of {length}")
    return f"“{relation}” {shape[min(length, 3) - 1]} here, and it should lead one way."


def _weakest_first(graph: Arrays, rows: Sequence[int]) -> list[int]:
    """By a curator's word, weight and sources, then by how usual its ends are in their roles."""

    def strength(row: int) -> tuple[float, ...]:
        word, weight, sources = (
            graph.facts[name][row] for name in ("allowed", "weight", "sources")
        )
        usual = graph.fan_out[:, row].prod()
        return word.as_py(), weight.as_py(), len(sources), usual, graph.fact_ids[row]

    return sorted(rows, key=strength)


def _erring(exceptions: float) -> float:
    return _SLIPS / (_SLIPS + exceptions)
