"""Out-flow: attention leaves an entity along its edges, or stops there."""

from typing import NamedTuple

from torch import Tensor, nn
from torch.nn.functional import logsigmoid
from torch_geometric.utils import softmax

from attnio.model.in_flow import head_scores

TINY = 1e-30


class Flow(NamedTuple):
    """Where attention stands after a step. An arrival is a start, or an edge just walked.

    Each arrival is one whole path, so its attention is that path's a⁰·T¹·…·Tᵗ. An entity's
    attention aᵗ is the sum over the arrivals at it, and over those that stopped there earlier.
    """

    dialogue: Tensor  # [arrivals]
    parent: Tensor  # [arrivals]: the arrival of the step before
    log_attention: Tensor  # [arrivals]
    stop: Tensor  # [arrivals]: the logit of the self-loop
    fit: Tensor  # [arrivals]: the logit that this step gives what the turn asks for
    shares: Tensor | None = None  # [arrivals, heads]: T, each head's share of what left the parent

    @property
    def log_stopping(self) -> Tensor:
        return self.log_attention + logsigmoid(self.stop)

    @property
    def log_going(self) -> Tensor:
        return self.log_attention + logsigmoid(-self.stop)


class Transition(nn.Module):
    """The scores LeakyReLU(U_Q hᵢ · U_K (hⱼ + r)) of edges i -> j, for each head."""

    def __init__(self, source_width: int, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(source_width, width, bias=False)
        self.key = nn.Linear(width, width, bias=False)

    def forward(self, sources: Tensor, walker: Tensor, targets: Tensor) -> Tensor:
        """`targets` holds hⱼ + r for each edge, and `walker` says which source it leaves."""
        query = self.query(sources).index_select(0, walker)
        return head_scores(query, self.key(targets), self.heads)


def shares_of(scores: Tensor, owner: Tensor, owners: int) -> Tensor:
    """Each head's softmax among each owner's rows: [rows, heads]."""
    shares: Tensor = softmax(scores, owner, num_nodes=owners)
    return shares


def log_mean(shares: Tensor) -> Tensor:
    """Over the heads: [rows, heads] -> [rows]."""
    return shares.mean(dim=1).clamp(min=TINY).log()


def out_flow(before: Flow, parent: Tensor, walker: Tensor, shares: Tensor) -> Tensor:
    """eᵢⱼ = aᵢ Tᵢⱼ, in logs: what doesn't stop at each walker is shared among its edges."""
    return before.log_going[parent][walker] + log_mean(shares)
