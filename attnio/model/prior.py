"""How often the training dialogues used each entity and fact. Only hashes of ids are kept."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

Keys = NDArray[np.int64]

START, MENTIONED, TARGET, EDGE, GROUP, SEQUEL, TOGETHER, CONVERSATION = range(1, 9)
ENDING, LAST, USERS_EDGE, TALKED_OF, BESIDE, MARKED = range(9, 15)


def keys(kind: int, first: ArrayLike, second: ArrayLike = 0) -> Keys:
    """One key for each id, or pair of ids, of a kind. Overflow is the mixing."""
    one, two = np.array(first, np.int64, ndmin=1), np.array(second, np.int64, ndmin=1)
    mixed: Keys = (one + kind) * 0x5851F42D4C957F2D + two * 0x2545F4914F6CDD1D
    return mixed


def pair_keys(kind: int, first: ArrayLike, second: ArrayLike) -> Keys:
    """Keys for pairs whose order doesn't matter."""
    return keys(kind, np.minimum(first, second), np.maximum(first, second))


@dataclass(frozen=True, eq=False)
class Prior:
    keys: Keys = field(default_factory=lambda: np.zeros(0, np.int64))  # ascending
    counts: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    without: "Prior | None" = None
    """A training conversation's own counts, which would give its answers away."""

    @classmethod
    def of(cls, seen: Iterable[Keys]) -> "Prior":
        return cls().plus(seen)

    def plus(self, seen: Iterable[Keys]) -> "Prior":
        every = np.concatenate([np.repeat(self.keys, self.counts), *seen])
        distinct, counts = np.unique(every, return_counts=True)
        return Prior(distinct, counts.astype(np.int32))

    def count(self, wanted: Keys) -> NDArray[np.int32]:
        if not len(self.keys):
            return np.zeros(wanted.shape, np.int32)
        at = np.minimum(self.keys.searchsorted(wanted), len(self.keys) - 1)
        found: NDArray[np.int32] = self.counts[at] * (self.keys[at] == wanted)
        return found if self.without is None else np.maximum(found - self.without.count(wanted), 0)
