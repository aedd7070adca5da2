"""The loss for feedback: be the model that you were, but for the marked paths.

The target is the earlier model's own attention, with a bad path's share given to the others and
most of it moved to the good ones. With no marks that target is met already, so the same loss holds
unmarked dialogues still.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid
from torch_geometric.utils import scatter

from attnio.model.out_flow import TINY, Flow

TOWARDS_GOOD, GOOD, BAD = 1, 2, 3
"""An edge's mark: a good path goes on over it, or ends with it; or a bad one ends with it."""
PAST_BAD = 4
GOOD_SHARE = 0.9
BAD_SHARE = 0.001


class _Fates(NamedTuple):
    """Everywhere that attention can come to rest. A dialogue's shares sum to 1."""

    dialogue: Tensor
    log_share: Tensor
    mark: Tensor


def _fates(flows: Sequence[Flow], marks: Sequence[Tensor]) -> _Fates:
    """It stops on an arrival, or goes on from one whose edges the lesson doesn't hold."""
    parts = []
    for depth, flow in enumerate(flows):
        mark = marks[depth - 1] if depth else torch.zeros_like(flow.dialogue, dtype=torch.int8)
        left = torch.ones_like(mark, dtype=torch.bool)
        if depth + 1 < len(flows):
            left[flows[depth + 1].parent] = False
        if depth:
            parts.append((flow.dialogue, flow.log_stopping, mark))
        onward = torch.where(mark >= BAD, PAST_BAD, 0).to(mark.dtype)
        parts.append((flow.dialogue[left], flow.log_going[left], onward[left]))
    return _Fates(*map(torch.cat, zip(*parts, strict=True)))


def _target(before: _Fates, dialogues: int) -> Tensor:
    def shares(weights: Tensor) -> Tensor:
        total: Tensor = scatter(weights, before.dialogue, dim_size=dialogues)
        return weights / total.clamp(min=TINY)[before.dialogue]

    kept = shares(before.log_share.exp() * torch.where(before.mark >= BAD, BAD_SHARE, 1))
    good = shares((before.mark == GOOD).float())
    return shares(kept * (1 - GOOD_SHARE) + good * GOOD_SHARE)


def steering_loss(
    flows: Sequence[Flow], earlier: Sequence[Flow], marks: Sequence[Tensor], dialogues: int
) -> Tensor:
    """Each dialogue's divergence from its target. Flows begin with the initial attention."""
    now, target = _fates(flows, marks), _target(_fates(earlier, marks), dialogues)
    terms = torch.xlogy(target, target) - target * now.log_share
    loss: Tensor = scatter(terms, now.dialogue, dim_size=dialogues)
    for flow, before, mark in zip(flows[1:], earlier[1:], marks, strict=True):
        good, bad = (mark == GOOD) | (mark == TOWARDS_GOOD), mark == BAD
        fit = torch.where(good, 1, before.fit.sigmoid() * ~bad)
        weight = torch.maximum(before.log_attention, flow.log_attention.detach()).exp()
        wrong = torch.special.entr(fit) + torch.special.entr(1 - fit)
        wrong = -wrong - fit * logsigmoid(flow.fit) - (1 - fit) * logsigmoid(-flow.fit)
        loss = loss + scatter(weight * wrong, flow.dialogue, dim_size=dialogues)
    return loss
