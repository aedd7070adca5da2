"""The pairs of entities that are worth comparing, found without trying every pair."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz
from rapidfuzz.process import cpdist

from attnio.review.arrays import Array, Arrays, coded, pairs_with_equal

_LARGEST_GROUP = 24
_LETTERS = 40
"""A slip later in a name is found since the names are then equal up to here."""
_LEAST_RATIO = 85


def candidate_pairs(graph: Arrays, focus: Array) -> Array:
    """[2, pairs]: each once, and each with an entity in `focus`."""
    found = [_with_equal(graph, form, focus) for form in ("joined", "ordered")]
    found += [_by_initials(graph, focus), _by_alias(graph)]
    rough = np.concatenate([_one_slip_apart(graph, focus), _siblings(graph, focus)], axis=1)
    found.append(_with_same_digits(graph, rough))
    first, second = np.sort(np.concatenate(found, axis=1), axis=0)
    wanted = (first != second) & (focus[first] | focus[second])
    size = max(len(graph.ids), 1)
    return np.stack(np.divmod(np.unique(first[wanted] * size + second[wanted]), size))


def _sharing(column: pa.ChunkedArray, focus: Array) -> Array:
    """A mask of the entities whose value here is also that of one in `focus`."""
    return np.asarray(pc.is_in(column, column.filter(focus).combine_chunks()))


def _with_equal(graph: Arrays, form: str, focus: Array) -> Array:
    column = graph.entities[form]
    rows = np.flatnonzero(_sharing(column, focus) & np.asarray(pc.not_equal(column, "")))
    return pairs_with_equal(coded(column.take(rows))[0], rows, _LARGEST_GROUP)


def _with_same_digits(graph: Arrays, pairs: Array) -> Array:
    """Each of a run of numbered names is one slip from dozens of the others."""
    rows, places = np.unique(pairs.ravel(), return_inverse=True)
    digits = pc.replace_substring_regex(graph.entities["joined"].take(rows), r"\D+", "")
    return pairs[:, np.equal(*coded(digits)[0][places].reshape(2, -1))]


def _by_initials(graph: Arrays, focus: Array) -> Array:
    pairs = _with_equal(graph, "initialled", focus)
    cores = graph.entities["core"].take(pairs.ravel())
    has_initial = np.asarray(pc.match_substring_regex(cores, r"(^| )\pL ")).reshape(2, -1)
    return pairs[:, has_initial.any(axis=0)]


def _one_slip_apart(graph: Arrays, focus: Array) -> Array:
    """Two such names are equal once each has lost a letter at most. Hashes stand in for them."""
    joined = graph.entities["joined"]
    length = pc.utf8_length(joined).to_numpy()
    # One slip leaves either the start or the end as it was.
    near = _sharing(pc.utf8_slice_codeunits(joined, 0, 2), focus)
    near = near | _sharing(pc.utf8_slice_codeunits(joined, -2), focus)
    rows = np.flatnonzero(near & (length >= 4))
    texts = np.array(joined.take(rows).to_pylist(), dtype=f"U{_LETTERS}")
    letters = texts.view(np.uint32).reshape(-1, _LETTERS)
    factors = np.random.default_rng(0).integers(2**63, size=_LETTERS, dtype=np.uint64)
    hashes, members = [letters @ factors], [rows]
    shortened = letters[:, 1:] @ factors[:-1]
    for place in range(_LETTERS - 1):
        hashes.append(shortened[length[rows] > place])
        members.append(rows[length[rows] > place])
        shortened += (letters[:, place].astype(np.uint64) - letters[:, place + 1]) * factors[place]
    return pairs_with_equal(np.concatenate(hashes), np.concatenate(members), _LARGEST_GROUP)


def _siblings(graph: Arrays, focus: Array) -> Array:
    """Those with a rare fact in common, and names that are roughly alike."""
    beside = np.zeros_like(focus)
    beside[graph.ends[:, graph.around(focus)]] = True
    few = (graph.fan_out > 1) & (graph.fan_out <= _LARGEST_GROUP) & beside[graph.ends]
    keys = graph.ends[few] * len(graph.players) + graph.roles[few]
    pairs = pairs_with_equal(keys, graph.ends[::-1][few], _LARGEST_GROUP)
    pairs = pairs[:, focus[pairs].any(axis=0)]
    if not pairs.size:
        return pairs
    first, second = graph.entities["core"].to_numpy()[pairs]
    return pairs[:, cpdist(first, second, scorer=fuzz.token_set_ratio) >= _LEAST_RATIO]


def _by_alias(graph: Arrays) -> Array:
    """An entity, and one whose name is its alias."""
    aliases = graph.entities["aliases"].combine_chunks()
    named = pc.index_in(aliases.flatten(), graph.entities["name"]).fill_null(-1).to_numpy()
    return np.stack([pc.list_parent_indices(aliases).to_numpy(), named])[:, named >= 0]
