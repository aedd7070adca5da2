"""Lessons as tensors, and a batch of them through the network. No database is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from attnio.model.inputs import Dialogues, Hop, Links, Relations, Starts
from attnio.model.loss import attention_loss, fit_loss
from attnio.model.network import Described, Network
from attnio.model.out_flow import Flow

SORT_WINDOW = 16
T = TypeVar("T")


class MarkedHop(NamedTuple):
    hop: Hop
    rows: Tensor  # [edges]: rows of the tables' links
    marks: Tensor  # [edges]


class Lesson(NamedTuple):
    """One example, with only the walkers that can reach its answer: no other affects the loss."""

    turns: list[int]
    tags: Tensor
    start_rows: Tensor
    start_span: Tensor
    start_features: Tensor
    hops: list[MarkedHop]
    steps: Tensor  # [STEPS]: the weight of each step's term in the loss
    trust: float
    """The weight of its word that the marked edges fit."""


@dataclass(frozen=True)
class Tables:
    """What lessons share, and point into."""

    turn_states: list[Tensor]
    turn_ids: list[Tensor]
    pieces: Tensor
    names: Tensor
    relations: Relations
    links: Links


def batches(lessons: Sequence[Lesson], size: int, random: Random) -> list[list[Lesson]]:
    """Shuffled batches, each of dialogues of about one length, so that little is padding."""
    order = random.sample(lessons, len(lessons))
    result = [
        batch
        for window in chunks(order, size * SORT_WINDOW)
        for batch in chunks(sorted(window, key=lambda lesson: len(lesson.tags)), size)
    ]
    random.shuffle(result)
    return result


def chunks(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[first : first + size]) for first in range(0, len(items), size)]


def shifted(parts: Sequence[Tensor], offsets: Iterable[int]) -> Tensor:
    return torch.cat([part + offset for part, offset in zip(parts, offsets, strict=False)])


def firsts(sizes: Iterable[int]) -> list[int]:
    return list(accumulate(sizes, initial=0))


def _join(hops: Sequence[Hop], parents: Sequence[int]) -> Hop:
    parent, walker, relation, onward, group_features, group, features = zip(*hops, strict=True)
    return Hop(
        shifted(parent, parents),
        shifted(walker, firsts(map(len, parent))),
        torch.cat(relation),
        torch.cat(onward),
        torch.cat(group_features),
        shifted(group, firsts(map(len, walker))),
        torch.cat(features),
    )


def _dialogues(tables: Tables, lessons: Sequence[Lesson]) -> Dialogues:
    def padded(table: list[Tensor]) -> Tensor:
        return pad_sequence([torch.cat([table[t] for t in each.turns]) for each in lessons], True)

    tags = pad_sequence([lesson.tags for lesson in lessons], True)
    return Dialogues(padded(tables.turn_states), tables.pieces[padded(tables.turn_ids)], tags)


def _relations(tables: Tables, rows: Tensor, device: torch.device) -> tuple[Relations, Tensor]:
    """Only the relations that `rows` use, and `rows` renumbered to match."""
    used, index = torch.unique(rows.clamp(min=0) // 2, return_inverse=True)
    return Relations(*(part[used].to(device) for part in tables.relations)), 2 * index + rows % 2


def _describe(network: Network, tables: Tables, rows: Tensor, device: torch.device) -> Described:
    distinct, arrival = torch.unique(rows, return_inverse=True)
    target, names, kinds = (part[distinct].long() for part in tables.links)
    used, index = torch.unique(
        torch.column_stack([target, names]).clamp(min=0), return_inverse=True
    )
    relations, kinds = _relations(tables, kinds, device)
    links = Links(index[:, 0], index[:, 1:].masked_fill(names < 0, -1), kinds)
    links = Links(*(part.to(device) for part in links))
    described = network.describe(links, tables.names[used].to(device), relations)
    return Described(*(part.index_select(0, arrival.to(device)) for part in described))


def flows(
    network: Network, tables: Tables, lessons: Sequence[Lesson]
) -> tuple[list[Flow], list[Tensor]]:
    """The flow of every step of a batch, the initial attention first, and each step's marks."""
    device = next(network.parameters()).device
    levels = [
        [(index, each.hops[depth]) for index, each in enumerate(lessons) if depth < len(each.hops)]
        for depth in range(max(len(lesson.hops) for lesson in lessons))
    ]
    rows = [torch.cat([lesson.start_rows for lesson in lessons])]
    rows += [torch.cat([marked.rows for _, marked in level]) for level in levels]
    everything = _describe(network, tables, torch.cat(rows), device)
    pieces = (torch.split(part, [len(each) for each in rows]) for part in everything)
    described = [Described(*parts) for parts in zip(*pieces, strict=True)]

    reading = network.reader(Dialogues(*(p.to(device) for p in _dialogues(tables, lessons))))
    sizes = [len(lesson.start_rows) for lesson in lessons]
    starts = Starts(
        torch.repeat_interleave(torch.tensor(sizes)).to(device),
        torch.cat([lesson.start_span for lesson in lessons]).to(device),
        torch.cat([lesson.start_features for lesson in lessons]).to(device),
    )
    state = network.begin(reading, starts, described[0])
    result, marks, begins = [state.flow], [], dict(enumerate(firsts(sizes)))
    for level, arrivals in zip(levels, described[1:], strict=True):
        hop = _join([marked.hop for _, marked in level], [begins[index] for index, _ in level])
        relations, kinds = _relations(
            tables, torch.column_stack([hop.relation, hop.onward]), device
        )
        hop = hop._replace(
            relation=kinds[:, 0], onward=kinds[:, 1:].masked_fill(hop.onward < 0, -1)
        )
        hop = Hop(*(part.to(device) for part in hop))
        state = network.step(reading, state, hop, arrivals, relations)
        result.append(state.flow)
        marks.append(torch.cat([marked.marks for _, marked in level]).to(device))
        offsets = firsts(len(marked.rows) for _, marked in level)
        begins = {index: first for (index, _), first in zip(level, offsets, strict=False)}
    return result, marks


def batch_loss(network: Network, tables: Tables, lessons: Sequence[Lesson]) -> Tensor:
    (_, *steps), marks = flows(network, tables, lessons)
    weights = torch.stack([lesson.steps for lesson in lessons]).to(marks[0].device)
    trust = weights.new_tensor([lesson.trust for lesson in lessons])
    fits = trust * fit_loss(steps, marks, len(lessons))
    return (attention_loss(steps, marks, weights) + fits).mean()
