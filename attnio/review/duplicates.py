"""Pairs of entities that are likely one: alike in name, and not told apart by their facts."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from attnio.review.arrays import Array, Arrays, probability, tally
from attnio.review.exposure import duplicate_exposure
from attnio.review.findings import Finding
from attnio.review.kinds import Kinds
from attnio.review.pairing import candidate_pairs
from attnio.review.spellings import Likeness, likeness

_LEAST_LIKELIHOOD = 0.3
_CAUTION = 0.7
"""The signs are not independent, so their sum overstates them."""
_ONE_VALUED = 0.1
"""At most this share of a role's entities have it twice."""


class _Context(NamedTuple):
    """What the facts say of each pair."""

    shared: Array
    """How many facts both have."""
    rarity: Array
    """Those facts, each counted less the more entities have it."""
    overlap: Array
    """Their share of the smaller entity's facts."""
    clashes: Array
    """The one-valued roles in which the two have different values."""
    linked: Array
    kinship: Array
    """From 0 for different kinds of thing to 1 for the same kind."""


def duplicates(graph: Arrays, kinds: Kinds, focus: Array) -> Iterator[Finding]:
    pairs, names = _alike(graph, candidate_pairs(graph, focus))
    if not names:
        return
    context = _context(graph, kinds, pairs)
    likelihood = probability(_CAUTION * _log_odds(graph, pairs, names, context))
    together = np.equal(*graph.entities["core"].take(pairs.ravel()).to_numpy().reshape(2, -1))
    exposure = duplicate_exposure(graph.degree[pairs], together)
    for place in np.flatnonzero(likelihood >= _LEAST_LIKELIHOOD):
        ids = tuple(sorted(graph.ids[pairs[:, place]].tolist()))
        reason = _reason(names[place], _Context(*(column[place] for column in context)))
        yield Finding("duplicate", ids, ids, float(likelihood[place]), exposure[place], reason)


def _log_odds(graph: Arrays, pairs: Array, names: list[Likeness], context: _Context) -> Array:
    by_name = np.array([each.log_odds for each in names])
    # A name that is like many others says little about any one of them.
    rivals = np.bincount(pairs[:, by_name > -2].ravel(), minlength=len(graph.ids))[pairs]
    return np.asarray(
        by_name
        - 0.7 * np.log(np.maximum(rivals.max(axis=0), 1))
        + 1.5 * np.log1p(np.minimum(3 * context.rarity * context.overlap, 8))
        + 2.0 * context.overlap**2
        + 4.0 * (context.kinship - 0.75)
        - 4.5 * context.clashes
        - 3.0 * context.linked
        - 0.5 * np.log1p(np.maximum(graph.degree[pairs].min(axis=0) - context.shared, 0))
    )


def _alike(graph: Arrays, pairs: Array) -> tuple[Array, list[Likeness]]:
    columns = ["name", "core", "namespace", "language", "aliases"]
    rows = np.unique(pairs)
    known = dict(
        zip(rows.tolist(), graph.entities.select(columns).take(rows).to_pylist(), strict=True)
    )
    uses = _uses(graph, {word for each in known.values() for word in each["core"].split()})
    found = [_likeness(known[first], known[second], uses) for first, second in pairs.T.tolist()]
    return pairs[:, [each is not None for each in found]], list(filter(None, found))


def _uses(graph: Arrays, wanted: set[str]) -> Counter[str]:
    words = pc.list_flatten(pc.split_pattern(graph.entities["core"], " "))
    return Counter(words.filter(pc.is_in(words, pa.array(wanted, pa.string()))).to_pylist())


def _likeness(first: dict[str, Any], second: dict[str, Any], uses: Counter[str]) -> Likeness | None:
    names, languages = (first["name"], second["name"]), {first["language"], second["language"]}
    if len(languages - {""}) > 1:
        return None
    if first["namespace"] != second["namespace"] and names[0] != names[1]:
        return None
    found = likeness(names, (first["core"], second["core"]), uses)
    if names[0] in second["aliases"] or names[1] in first["aliases"]:
        return max(filter(None, [found, Likeness(1.0, "are linked by an alias")]))
    return found


def _context(graph: Arrays, kinds: Kinds, pairs: Array) -> _Context:
    size, roles = len(graph.ids), len(graph.players)
    own = np.isin(graph.ends, pairs)
    entity, other = graph.ends[own], graph.ends[::-1][own]
    # A value is a role and the entity at its other end.
    values, first, value = np.unique(other * roles + graph.roles[own], True, True)
    has = tally(entity, value, (size, len(values)))
    both = has[pairs[0]] * has[pairs[1]]
    shared = both.sum(axis=1)
    holders = np.maximum(graph.fan_out[::-1][own][first], 2)
    agreed = both @ tally(np.arange(len(values)), values % roles, (len(values), roles))
    in_both = (graph.played[pairs[0]] * graph.played[pairs[1]]).sign()
    one_valued = (graph.repeaters + 1) / (graph.players + 1) <= _ONE_VALUED
    return _Context(
        shared=shared,
        rarity=both @ (1 / np.sqrt(holders - 1)),
        overlap=shared / np.maximum(graph.degree[pairs].min(axis=0), 1),
        clashes=(in_both - agreed.sign()) @ one_valued,
        linked=np.isin(pairs[0] * size + pairs[1], entity * size + other),
        kinship=kinds.kinship(*pairs),
    )


def _reason(names: Likeness, context: _Context) -> str:
    remarks = [f"Their names {names.reason}."]
    if context.shared:
        remarks.append(f"They share {context.shared:,.0f} fact{'s' * bool(context.shared > 1)}.")
    elif context.kinship > 0.7:
        remarks.append("They share no fact, but seem the same kind of thing.")
    if context.clashes:
        remarks.append("But they differ in a relation that usually has one value.")
    if context.linked:
        remarks.append("But a fact joins them.")
    return " ".join(remarks)
