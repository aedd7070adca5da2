"""Facts whose ends don't suit their relation, judged with no schema.

An entity's kind shows in its other roles and its types. For each end, this compares the chance
that the relation would take that entity with the chance that a slip would have put it there.
Every count leaves out the fact that is being judged.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from attnio.review.arrays import Array, Arrays, entries, probability
from attnio.review.findings import Finding
from attnio.review.kinds import Kinds
from attnio.review.relations import is_loose

_LEAST_FACTS = 5
"""A relation with fewer shows no pattern."""
_FEW = 50
_PRIOR = -4.0
_LEAST_LIKELIHOOD = 0.2
_CHUNK = 100_000


def misfits(graph: Arrays, kinds: Kinds, focus: Array) -> Iterator[Finding]:
    judged = (kinds.place[graph.roles] >= 0).all(axis=0)
    judged &= np.bincount(graph.relation)[graph.relation] >= _LEAST_FACTS
    judged &= ~np.array(list(map(is_loose, graph.relations)))[graph.relation]
    rows = graph.around(focus)
    rows = rows[judged[rows]]
    for start in range(0, len(rows), _CHUNK):
        yield from _among(graph, kinds, rows[start : start + _CHUNK])


def _among(graph: Arrays, kinds: Kinds, rows: Array) -> Iterator[Finding]:
    ends, roles = graph.ends[:, rows], graph.roles[:, rows]
    head, tail = (_oddness(graph, kinds, ends[side], roles[side], roles[side]) for side in (0, 1))
    turned = sum(
        _oddness(graph, kinds, ends[side], roles[1 - side], roles[side]) for side in (0, 1)
    )
    # One hypothesis a row: a wrong head, a wrong tail, a wrong relation, and swapped ends.
    odds = np.stack([head, tail, head + tail, head + tail - np.maximum(turned, -2) - 1])
    likelihood = probability(np.logaddexp.reduce(odds) + _PRIOR - _support(graph, rows))
    for place in np.flatnonzero(likelihood >= _LEAST_LIKELIHOOD):
        row = rows[place]
        odd = [side for side in (0, 1) if odds[side, place] >= min(1, odds[:2, place].max())]
        reason = " ".join(_reason(graph, kinds, row, side) for side in odd)
        if odds[:, place].argmax() == 3 and len(odd) == 2:
            reason = f"Its ends look swapped. {reason}"
        yield graph.about("misfit", [row], likelihood[place], reason)


def _support(graph: Arrays, rows: Array) -> Array:
    """The log of how much more than its relation's average a fact's sources stand behind it."""
    backing = graph.facts["weight"].to_numpy() * pc.list_value_length(graph.facts["sources"])
    usual = np.bincount(graph.relation, backing) / np.bincount(graph.relation)
    return np.asarray(
        np.log((backing[rows] + 0.1) / (usual[graph.relation[rows]] + 0.1)).clip(0, 2)
    )


def _oddness(graph: Arrays, kinds: Kinds, entities: Array, role: Array, own: Array) -> Array:
    """The log of how much likelier each entity is in this role by a slip than by right."""
    peers = np.bincount(graph.namespace)[graph.namespace[entities]]
    players, facts = graph.players[role], np.bincount(graph.relation)[role // 2]
    again = entries(graph.played, entities, role) - (role == own)
    # Good and Turing's estimate of how often the role takes an entity that it hasn't had.
    newcomers = np.maximum(players - graph.repeaters[role] - 1, 1) / (facts + 1)
    chance = kinds.chance(entities, kinds.place[role], kinds.place[own], players / peers)
    by_right = newcomers * chance / players + (1 - newcomers) * again / facts
    # An entity with no other fact shows no kind. It is odd only where a role has few values.
    unknown = (graph.degree[entities] == 1) & (chance == players / peers)
    return np.where(unknown & (players > _FEW), 0, -np.log(peers * by_right))


def _reason(graph: Arrays, kinds: Kinds, row: int, side: int) -> str:
    entity, role = graph.ends[side, row], graph.roles[side, row]
    name, here = graph.name(entity), graph.role_name(role)
    if other := kinds.commonest(entity, but=role):
        return f"“{name}” is mostly {other}, and such entities are seldom {here}."
    return f"“{name}” is nowhere else {here}, which keeps to the same few values."
