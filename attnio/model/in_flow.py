"""In-flow: an entity is described by the facts that enter it."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu
from torch_geometric.utils import scatter, softmax


def head_scores(query: Tensor, key: Tensor, heads: int) -> Tensor:
    """LeakyReLU(q · k) for each head: [edges, width] twice -> [edges, heads]."""
    return leaky_relu(torch.unflatten(query * key, -1, (heads, -1)).sum(dim=-1), 0.2)


class InFlow(nn.Module):
    """αᵢⱼ = softmax over edges entering j of LeakyReLU(W_Q hⱼ · W_K (hᵢ + r)).

    gⱼ is the heads' Σᵢ αᵢⱼ W_m (hᵢ + r), concatenated.
    """

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width, bias=False)
        self.key_and_message = nn.Linear(width, 2 * width, bias=False)

    def forward(
        self,
        receivers: Tensor,  # [receivers, width]
        senders: Tensor,  # [senders, width]
        relations: Tensor,  # [relations, width]
        edges: tuple[Tensor, Tensor, Tensor],  # each edge's sender, relation and receiver
    ) -> tuple[Tensor, Tensor]:
        """Gives g, [receivers, width], and α, [edges, heads]."""
        sender, relation, receiver = edges
        # W(h + r) = Wh + Wr, so the projections are made once a node and not once an edge.
        sent = self.key_and_message(senders).index_select(0, sender)
        sent = sent + self.key_and_message(relations).index_select(0, relation)
        key, message = sent.chunk(2, dim=-1)
        scores = head_scores(self.query(receivers).index_select(0, receiver), key, self.heads)
        weights = softmax(scores, receiver, num_nodes=len(receivers))
        weighted = weights.unsqueeze(-1) * message.unflatten(-1, (self.heads, -1))
        return scatter(weighted.flatten(1), receiver, dim_size=len(receivers)), weights


class Fusion(nn.Module):
    """Entity-context fusion: hⱼ = W_h [gⱼ ; c]."""

    def __init__(self, width: int, context_width: int) -> None:
        super().__init__()
        self.entity = nn.Linear(width, width)
        self.context = nn.Linear(context_width, width, bias=False)

    def forward(self, entities: Tensor, contexts: Tensor, dialogue: Tensor) -> Tensor:
        return torch.add(self.entity(entities), self.context(contexts).index_select(0, dialogue))
