"""From flows to paths: which walkers to follow, and the k most probable paths."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from attnio.model.out_flow import Flow


class Decoded(NamedTuple):
    probability: float
    arrivals: tuple[int, ...]
    """The start's index, then each step's edge."""


def beam(flow: Flow, width: int, floor: float) -> Tensor:
    """The arrivals that send on the most attention. The best one always goes on."""
    values, order = flow.log_going.sort(descending=True, stable=True)
    return order[: max(1, int((values[:width] > log(floor)).sum()))]


class Paths(NamedTuple):
    """Every path that was reached, the shortest first."""

    attention: Tensor  # [paths]: what flowed along it and stopped at its end
    fit: Tensor  # [paths]: the chance that each of its steps gives what the turn asks for

    @property
    def probabilities(self) -> Tensor:
        """Attention has to go somewhere, even at an entity that lacks what was asked for."""
        return self.attention * self.fit

    @property
    def answerability(self) -> float:
        return float(self.probabilities.sum() / self.attention.sum())

    @property
    def spread(self) -> float:
        """The paths' entropy, as a share of the most that so many paths could have."""
        shares = self.probabilities / self.probabilities.sum()
        return min(float(torch.special.entr(shares).sum()) / log(max(len(shares), 2)), 1.0)


def all_paths(flows: Sequence[Flow]) -> Paths:
    """At the last step everything stops.

    Attention that would go on from outside the beam belongs to no path, so they sum to at most 1.
    """
    ends = [flow.log_stopping for flow in flows[1:-1]] + [flows[-1].log_attention]
    attention = torch.cat(ends).double().exp()
    fits = [logsigmoid(flows[0].fit)]
    for flow in flows[1:]:
        fits.append(fits[-1][flow.parent] + logsigmoid(flow.fit))
    # Single precision can leave the total a hair above 1.
    attention = attention / (attention.sum() + 1e-9).clamp(min=1)
    return Paths(attention, torch.cat(fits[1:]).double().exp())


def best_paths(flows: Sequence[Flow], probabilities: Tensor, k: int) -> list[Decoded]:
    """The k best of one dialogue's paths. Ties keep the store's order."""
    values, order = probabilities.sort(descending=True, stable=True)
    parents = [flow.parent.cpu().numpy() for flow in flows[1:]]
    paths = []
    for probability, index in zip(values[:k].tolist(), order[:k].tolist(), strict=True):
        depth = 0
        while index >= len(parents[depth]):
            index -= len(parents[depth])
            depth += 1
        arrivals = [index]
        for parent in parents[depth::-1]:
            arrivals.append(int(parent[arrivals[-1]]))
        paths.append(Decoded(probability, tuple(reversed(arrivals))))
    return paths
