"""How likely something is to be spoken, from 0 to 1. It is a scale, and no true probability."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_LEAST = 0.5
_SPLIT_PATHS = 0.85
"""Where one mention links both duplicates, only the paths through them are lost."""
_HALFWAY = 3
"""The degree at which an entity is halfway from the least to 1."""


def entity_exposure(degree: NDArray[Any]) -> NDArray[Any]:
    """People talk about the entities that have many facts."""
    return np.asarray(_LEAST + (1 - _LEAST) * degree / (degree + _HALFWAY))


def fact_exposure(degree: NDArray[Any], fan_out: NDArray[Any]) -> NDArray[Any]:
    """Both are [head or tail, facts]. An end's talk is shared among its facts of one relation."""
    return entity_exposure((degree / np.maximum(fan_out, 1)).max(axis=0))


def duplicate_exposure(degree: NDArray[Any], linked_together: NDArray[Any]) -> NDArray[Any]:
    """`degree` is [either entity, pairs]. The smaller one's facts are what answers miss."""
    exposure = entity_exposure(2 * degree.min(axis=0))
    return np.where(linked_together, _SPLIT_PATHS * exposure, exposure)
