"""The AttnIO losses, −Σₜ log aᵗ(gold at t): over every step (AS), or the last alone (TS)."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import softplus
from torch_geometric.utils import scatter, softmax

from attnio.model.out_flow import TINY, Flow

PASSES, ENDS, MISFIT = 1, 2, 3
"""An edge's mark: a gold path goes on over it, or ends with it, or no edge here is right."""
DOUBLES_BACK = -1
"""It has the right relation, but only leads back to what the question has named."""
STRAYS = -2
"""It has the wrong relation, or leaves the wrong start."""
STRAY_WEIGHT = 0.5


def attention_loss(flows: Sequence[Flow], marks: Sequence[Tensor], steps: Tensor) -> Tensor:
    """Each example's loss. `steps`, [examples, STEPS], weighs each step's term.

    A gold path that has ended is padded with its self-loop, so its stopped attention counts on.
    """
    examples, most = steps.shape
    stopped = steps.new_zeros(examples, dtype=torch.double)
    gold = []
    for flow, mark in zip(flows, marks, strict=True):
        arrived = flow.log_attention.double().exp() * (mark > 0)
        gold.append(stopped + scatter(arrived, flow.dialogue, dim_size=examples))
        ended = flow.log_stopping.double().exp() * (mark == ENDS)
        stopped = stopped + scatter(ended, flow.dialogue, dim_size=examples)
    gold += [stopped] * (most - len(gold))
    return -(torch.stack(gold, dim=1).clamp(min=TINY).log().float() * steps).sum(dim=1)


def fit_loss(flows: Sequence[Flow], marks: Sequence[Tensor], examples: int) -> Tensor:
    """Each example's loss on whether its marked edges give what was asked."""

    def by_attention(flow: Flow, chosen: Tensor, loss: Tensor) -> Tensor:
        rows = chosen.nonzero().squeeze(1)
        dialogue = flow.dialogue[rows]
        share = softmax(flow.log_attention[rows].detach(), dialogue, num_nodes=examples)
        total: Tensor = scatter(share * loss[rows], dialogue, dim_size=examples)
        return total

    losses = []
    for flow, mark in zip(flows, marks, strict=True):
        loss = softplus(torch.where((mark == PASSES) | (mark == ENDS), -flow.fit, flow.fit))
        losses.append(by_attention(flow, mark > 0, loss))
        # A right relation's attention is shared among its edges, so one wrong edge with a little
        # attention would outrank them all unless its fit is low.
        losses.append(by_attention(flow, mark == STRAYS, loss) * STRAY_WEIGHT)
        losses.append(scatter(loss * (mark == DOUBLES_BACK), flow.dialogue, dim_size=examples))
    return torch.stack(losses).sum(dim=0)
