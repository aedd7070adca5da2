"""Facts that can't all be true: a second value, a relation beside its negation, and cycles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import networkx as nx
import numpy as np
from scipy.sparse.csgraph import connected_components

from attnio.replies.wording import relation_words
from attnio.review.arrays import Array, Arrays, tally
from attnio.review.findings import LONGEST_CYCLE, Finding

_MOST_EXCEPTIONS = 0.05
"""A rule is taken to hold for a relation if no larger share of its other facts breaks it."""
_SLIPS = 0.01
"""The share of exceptions at which half of them are taken to be mistakes."""
_MOST_CYCLES = 1_000
_SMALL_TANGLE = 30
"""Among more entities than this that all reach each other, only cycles of three are listed."""

_NEGATIONS = {"not", "no", "never", "non", "cannot", "doesnt", "isnt"}
_HELPERS = {"do", "does", "did", "is", "was", "can", "has", "have"}
_OPPOSITES = [("synonym", "antonym"), ("like", "dislike"), ("love", "hate"), ("cause", "prevent")]
_MUTUAL = {
    *("related", "similar", "synonym", "antonym", "distinct", "near", "same", "equivalent"),
    *("spouse", "married", "sibling", "friend", "peer", "partner", "adjoin", "border", "with"),
    *("know", "like", "love", "follow", "link"),
}
_ORDERS = {
    *("a", "part", "contained", "contain", "located in", "subclass", "subtype", "kind", "broader"),
    *("narrower", "parent", "child", "children", "father", "mother", "ancestor", "report"),
    *("subsidiary", "sequel", "prequel", "next", "previou", "preceded", "succeeded", "higher"),
}


def contradictions(graph: Arrays, focus: Array) -> Iterator[Finding]:
    near = set(graph.ids[focus].tolist())
    seen: set[frozenset[int]] = set()
    for finder in (_negations, _cycles, _second_values):
        for rows, likelihood, reason in finder(graph, focus):
            found = graph.about("contradiction", _weakest_first(graph, rows), likelihood, reason)
            if frozenset(rows) not in seen and not near.isdisjoint(found.entities):
                seen.add(frozenset(rows))
                yield found


_Clash = tuple[Sequence[int], float, str]


def _second_values(graph: Arrays, focus: Array) -> Iterator[_Clash]:
    exceptions = (graph.repeaters - 0.75) / np.maximum(graph.players, 1)
    suspect = (exceptions <= _MOST_EXCEPTIONS)[graph.roles] & (graph.fan_out > 1)
    groups = defaultdict(list)
    for side, row in np.argwhere(suspect).tolist():
        groups[graph.ends[side, row], graph.roles[side, row]].append(row)
    for (entity, role), rows in groups.items():
        if not focus[graph.ends[:, rows]].any():
            continue
        players = graph.players[role]
        reason = (
            f"“{graph.name(entity)}” is {graph.role_name(role)} {len(rows):,} times, where "
            f"{players - graph.repeaters[role]:,} of {players:,} entities are so only once."
        )
        *others, best = _weakest_first(graph, rows)
        # Many values are a list, and no slip.
        yield from (
            ([row, best], _erring(exceptions[role]) / len(others), reason) for row in others
        )


def _negations(graph: Arrays, focus: Array) -> Iterator[_Clash]:
    affirming, denying = defaultdict(list), defaultdict(list)
    for number, relation in enumerate(graph.relations):
        words = _stems(relation)
        sense = " ".join(word for word in words if word not in _NEGATIONS | _HELPERS)
        (affirming if _NEGATIONS.isdisjoint(words) else denying)[sense].append(number)
    opposed = [(yes, no) for sense in denying for no in denying[sense] for yes in affirming[sense]]
    opposed += [(a, b) for x, y in _OPPOSITES for a in affirming[x] for b in affirming[y]]
    for yes, no in opposed:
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
        stems = _stems(name)
        order = not _ORDERS.isdisjoint([*stems, " ".join(stems[-2:])])
        if not order and not _MUTUAL.isdisjoint(stems):
            continue
        head, tail = graph.ends[:, rows]
        _, there, back = np.intersect1d(head * size + tail, tail * size + head, True, True)
        for length, closing in ((1, there == back), (2, there < back)):
            exceptions = (length * closing.sum() - length + 0.25) / len(rows)
            if order or exceptions <= _MOST_EXCEPTIONS:
                likelihood = 0.8 if order else _erring(exceptions) / 2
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
    """By a curator's word, weight and sources, and then by how usual its ends are in their roles."""

    def strength(row: int) -> tuple[float, ...]:
        word, weight, sources = (
            graph.facts[name][row] for name in ("allowed", "weight", "sources")
        )
        usual = graph.fan_out[:, row].prod()
        return word.as_py(), weight.as_py(), len(sources), usual, graph.fact_ids[row]

    return sorted(rows, key=strength)


def _erring(exceptions: float) -> float:
    return _SLIPS / (_SLIPS + exceptions)


def _stems(relation: str) -> list[str]:
    words = relation_words(relation).replace("'", "").split()
    return [word if word in _HELPERS else word.removesuffix("s") for word in words]
