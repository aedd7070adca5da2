"""The dialogue encoder's trained part, and the ways that a walker consults the dialogue."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from attnio.model.config import Config
from attnio.model.inputs import TAGS, TURNS, Dialogues

HIDDEN = -1e4
REACH = 12


class Reading(NamedTuple):
    tokens: Tensor  # [dialogues, tokens, reader_width]
    context: Tensor  # [dialogues, reader_width]: the paper's c
    padding: Tensor  # [dialogues, tokens]: 0, or HIDDEN
    plain: Tensor  # [dialogues, tokens]: 1 for the last turn's tokens outside names
    states: Tensor  # [dialogues, tokens, state_width], at unit length
    pieces: Tensor  # [dialogues, tokens, piece_width], at unit length
    turn_states: Tensor  # [dialogues, TURNS, state_width]
    turn_pieces: Tensor  # [dialogues, TURNS, piece_width]


def mlp(inputs: int, hidden: int, outputs: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.GELU(), nn.Dropout(dropout), nn.Linear(hidden, outputs)
    )


class Reader(nn.Module):
    """Joins the separately encoded turns into one reading."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.reader_width
        self.blind = not config.dialogue
        self.project = nn.Linear(config.state_width + config.piece_width, width)
        self.tag = nn.Embedding(TAGS, width)
        nn.init.normal_(self.tag.weight, std=0.3)
        self.drop = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(width, config.heads, 2 * width, 0.0, "gelu", 1e-5, True)
            for _ in range(config.reader_layers)
        )
        self.pool = nn.Linear(width, 1)

    def forward(self, dialogues: Dialogues) -> Reading:
        tags = dialogues.tags
        states = normalize(dialogues.states.float(), dim=-1) * (not self.blind)
        pieces = normalize(dialogues.pieces.float(), dim=-1) * (not self.blind)
        padding = (tags == 0) * HIDDEN
        tokens = self.project(torch.cat([states, pieces], dim=-1) * 12)
        tokens = self.drop(tokens) + self.tag(tags)
        for layer in self.layers:
            tokens = layer(tokens, src_key_padding_mask=tags == 0)
        weights = (self.pool(tokens).squeeze(-1) + padding).softmax(dim=-1)
        ago = torch.arange(TURNS, device=tags.device).view(1, -1, 1)
        in_turn = ((tags - 1) // 4).unsqueeze(1).eq(ago).float()  # [dialogues, TURNS, tokens]
        return Reading(
            tokens=tokens,
            context=self.drop((weights.unsqueeze(1) @ tokens).squeeze(1)),
            padding=padding,
            plain=in_turn[:, 0] * (tags % 2),
            states=states,
            pieces=pieces,
            turn_states=normalize(in_turn @ states, dim=-1),
            turn_pieces=normalize(in_turn @ pieces, dim=-1),
        )


def places(span: Tensor, length: int) -> Tensor:
    """Each token's place relative to a mention, in 0..2 * REACH, or one more if there is none."""
    index = torch.arange(length, device=span.device)
    first, stop = span[:, :1], span[:, 1:]
    offset = (index - first).clamp(max=0) + (index - stop + 1).clamp(min=0)
    return torch.where(stop > first, offset.clamp(-REACH, REACH) + REACH, 2 * REACH + 1)


class View(NamedTuple):
    """The dialogue as each walker sees it."""

    dialogue: Tensor  # [walkers]
    tokens: Tensor  # [walkers, tokens, reader_width]
    padding: Tensor  # [walkers, tokens]
    used: Tensor  # [walkers, tokens]: the attention that earlier steps paid to each token
    side: Tensor  # [walkers, tokens]: -1 before the start's mention, and 1 after it


class Glance(nn.Module):
    """A walker's multi-head attention over the tokens."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.reader_width
        self.query = nn.Linear(width, config.heads * width)
        self.merge = nn.Linear(config.heads * width, width)

    def forward(self, walkers: Tensor, view: View) -> Tensor:
        width = walkers.size(-1)
        query = self.query(walkers).unflatten(-1, (-1, width))
        logits = query @ view.tokens.mT * width**-0.5 + view.padding.unsqueeze(1)
        seen: Tensor = self.merge((logits.softmax(dim=-1) @ view.tokens).flatten(1))
        return seen
