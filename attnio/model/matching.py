"""Each relation's attention over the tokens.

It is led by likeness in the frozen encoder's own space, which holds for relations that training
never saw.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from attnio.model.config import Config
from attnio.model.inputs import Hop, Relations
from attnio.model.reader import Reading, View

MATCH_FEATURES = 27


class Matched(NamedTuple):
    seen: Tensor  # [groups, 2 * reader_width]: the tokens that match, and what is left over
    features: Tensor  # [groups, MATCH_FEATURES]
    attention: Tensor  # [groups, tokens]


def products(rows: Tensor, walker: Tensor, matrices: Tensor) -> Tensor:
    """Each row times its walker's matrix, without a copy of that for each row. `walker` ascends."""
    slot = torch.arange(len(walker), device=walker.device) - torch.searchsorted(walker, walker)
    slots = int(slot.max()) + 1
    place = walker * slots + slot
    dense = rows.new_zeros(len(matrices) * slots, rows.size(1)).index_copy(0, place, rows)
    return (dense.view(len(matrices), slots, -1) @ matrices).flatten(0, 1).index_select(0, place)


def likeness(rows: Tensor, dialogue: Tensor, relations: Relations, reading: Reading) -> Tensor:
    """How like each token each relation is, by state and by piece: [*rows, 2, tokens]."""
    count = len(relations.states)
    pairs, back = torch.unique(
        dialogue.unsqueeze(1) * count + rows.clamp(min=0) // 2, return_inverse=True
    )
    texts = reading.states, reading.pieces
    both = [
        products(names[pairs % count], pairs // count, text.mT)
        for names, text in zip(relations, texts, strict=True)
    ]
    return torch.stack(both, dim=1)[back] * (rows >= 0)[..., None, None]


class RelationMatch(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.reader_width
        self.query = nn.Linear(width, width)
        self.salience = nn.Linear(width, 3)
        self.gains = nn.Parameter(torch.tensor([1.0, 1.0, 1.0]))

    def forward(
        self,
        queries: Tensor,  # [groups, reader_width]
        of_ends: Tensor,  # [groups, tokens]: how like each token the names of its ends are
        hop: Hop,
        relations: Relations,
        view: View,
        reading: Reading,
    ) -> Matched:
        walker, dialogue = hop.walker, view.dialogue[hop.walker]
        rows = torch.column_stack([hop.relation, hop.onward])
        alike = likeness(rows, dialogue, relations, reading)
        own, ahead = alike[:, 0], alike[:, 1:].amax(dim=1)  # [groups, 2, tokens]

        salience = self.salience(view.tokens) + view.padding.unsqueeze(-1)
        wanted, leftover, sought = salience.index_select(0, walker).unbind(dim=-1)
        learned = products(self.query(queries), walker, view.tokens.mT) * queries.size(-1) ** -0.5
        gains = self.gains * 10
        attention = (learned + wanted + gains[0] * own[:, 0] + gains[1] * own[:, 1]).softmax(dim=-1)
        rest = (leftover - gains[2] * attention).softmax(dim=-1)

        fresh = reading.plain[dialogue] * (1 - view.used[walker].detach()).clamp(min=0)
        strengths = torch.cat(
            [
                (attention.unsqueeze(1) * own).sum(dim=-1),
                (fresh.unsqueeze(1) * own).amax(dim=-1),
                # Words that a next step would match better say that the path isn't over.
                (fresh.unsqueeze(1) * (ahead - own)).amax(dim=-1),
                (rest.unsqueeze(1) * ahead).sum(dim=-1),
                # The word for what is sought may be like the relation, or like where it leads.
                (sought.softmax(dim=-1) * torch.stack([*own.unbind(1), of_ends])).sum(dim=-1).T,
            ],
            dim=-1,
        )
        behind = (
            strengths - scatter(strengths.detach(), walker, 0, len(view.dialogue), "max")[walker]
        )
        names = relations.states[hop.relation // 2]
        turns = (reading.turn_states[dialogue] * names.unsqueeze(1)).sum(dim=-1)
        reused = (attention * view.used[walker]).sum(dim=-1, keepdim=True)
        side = (attention * view.side[walker]).sum(dim=-1, keepdim=True) / 4
        seen = torch.cat([products(each, walker, view.tokens) for each in (attention, rest)], -1)
        features = torch.cat([strengths, behind, turns, reused, side], dim=-1) * 4
        return Matched(seen, features, attention)
