"""The tensors that the network takes.

A *walker* is a path so far, standing on an entity. Its outgoing edges fall into *groups*, one
for each relation and direction. A relation's row is twice its index, plus one if reversed.
"""

from typing import NamedTuple

from torch import Tensor

TURNS = 3
ONWARD = 5
TAGS = 1 + TURNS * 4


class Dialogues(NamedTuple):
    """The tokens of each dialogue's last turns, end to end."""

    states: Tensor  # [dialogues, tokens, state_width]
    pieces: Tensor  # [dialogues, tokens, piece_width]
    tags: Tensor  # [dialogues, tokens]: 0 pads, else 1 + 4 * turns ago + 2 * assistant + in a name


class Relations(NamedTuple):
    states: Tensor  # [relations, state_width]
    pieces: Tensor  # [relations, piece_width]


class Links(NamedTuple):
    """What flows into each arrival: first the edge that was walked, then the entity's sample."""

    target: Tensor  # [arrivals]: rows of the name vectors
    names: Tensor  # [arrivals, 1 + sample]: the same, and -1 where there is no link
    relations: Tensor  # [arrivals, 1 + sample]


class Starts(NamedTuple):
    dialogue: Tensor  # [starts]
    span: Tensor  # [starts, 2]: its mention's tokens, or (0, 0)
    features: Tensor  # [starts, START_FEATURES]


class Hop(NamedTuple):
    parent: Tensor  # [walkers]: which arrival of the step before each one continues
    walker: Tensor  # [groups], ascending
    relation: Tensor  # [groups]
    onward: Tensor  # [groups, ONWARD]: relations that go on from its ends, or -1
    group_features: Tensor  # [groups, GROUP_FEATURES]
    group: Tensor  # [edges], ascending
    features: Tensor  # [edges, EDGE_FEATURES]
