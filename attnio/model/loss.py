"""The AttnIO losses, −Σₜ log aᵗ(gold at t): over every step (AS), or the last alone (TS)."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus
from torch_geometric.utils import scatter, softmax

from attnio.model.out_flow import TINY, Flow

PASSES, ENDS, MISFIT = 1, 2, 3
"""An edge's mark: a gold path goes on over it, or ends with it, or no edge here is right."""
DOUBLES_BACK = -1
"""It has the right relation, but only leads back to what the question started from."""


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
    """Each example's loss on whether its marked edges give what was asked, by their attention."""
    losses = []
    for flow, mark in zip(flows, marks, strict=True):
        marked = (mark > 0).nonzero().squeeze(1)
        dialogue = flow.dialogue[marked]
        share = softmax(flow.log_attention[marked].detach(), dialogue, num_nodes=examples)
        fits = (mark[marked] != MISFIT).float()
        wrong = binary_cross_entropy_with_logits(flow.fit[marked], fits, reduction="none")
        losses.append(scatter(share * wrong, dialogue, dim_size=examples))
        # Where it is the only edge of its relation, attention can't avoid it, so the fit must.
        back = softplus(flow.fit) * (mark == DOUBLES_BACK)
        losses.append(scatter(back, flow.dialogue, dim_size=examples))
    return torch.stack(losses).sum(dim=0)
