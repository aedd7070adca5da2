"""Lessons for the paper's preset: whole subgraphs, and a loss on entities, not on facts."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from attnio.model.encoder import Encoder
from attnio.model.loss import ENDS, PASSES, attention_loss
from attnio.model.paper import PAPER_STEPS, Expansion, PaperNetwork, Subgraph
from attnio.ranking.search import Search
from attnio.ranking.whole_search import context_text, pull_subgraph
from attnio.training.batches import chunks, firsts, shifted
from attnio.training.locating import Located
from attnio.training.loop import Course

BATCH = 8


class PaperLesson(NamedTuple):
    context: int
    starts: Tensor
    graph: Subgraph
    steps: list[Expansion]
    marks: list[Tensor]
    weights: Tensor


def paper_course(
    encoder: Encoder, train: Sequence[Located], held_out: Sequence[Located]
) -> Course[PaperNetwork, list[PaperLesson]]:
    rows: dict[str, int] = {}
    taught, held = ([_lesson(each, rows) for each in part] for part in (train, held_out))
    vectors = torch.stack(encoder.summaries(list(rows))).to(encoder.device)

    def batches(random: Random) -> list[list[PaperLesson]]:
        return chunks(random.sample(taught, len(taught)), BATCH)

    return Course(batches, chunks(held, BATCH), partial(_loss, vectors))


def _lesson(located: Located, rows: dict[str, int]) -> PaperLesson:
    def row(text: str) -> int:
        return rows.setdefault(text, len(rows))

    route = located.routes[0]
    search = Search(located.scene, located.starts, PAPER_STEPS)
    gold = [start.node.id for start in located.starts].index(route.start.id)
    names, graph, steps = pull_subgraph(search, [gold])
    graph = graph._replace(name=torch.tensor([row(name) for name in names]))

    marks = []
    for depth, layer in enumerate(search.layers):
        targets = torch.cat([torch.from_numpy(block.targets) for block in layer.blocks])
        mark = (targets == route.end.id) * ENDS
        if located.example.path and depth + 1 < len(route.edges):
            mark = (targets == route.edges[depth].target.id) * PASSES
        marks.append(mark.to(torch.int8))
    return PaperLesson(
        row(context_text(located.scene)),
        torch.tensor([row(start.node.name) for start in located.starts]),
        Subgraph(*(part.int() for part in graph)),
        [Expansion(*(part.int() for part in step)) for step in steps],
        marks,
        torch.tensor([float(bool(located.example.path)), 1.0]),
    )


def _loss(vectors: Tensor, network: PaperNetwork, lessons: list[PaperLesson]) -> Tensor:
    def joined(parts: Sequence[Tensor], sizes: Sequence[int] | None = None) -> Tensor:
        whole = torch.cat(list(parts)) if sizes is None else shifted(parts, firsts(sizes))
        return whole.long().to(vectors.device)

    def owners(sizes: Sequence[int]) -> Tensor:
        return torch.repeat_interleave(torch.tensor(sizes)).to(vectors.device)

    _, name, source, relation, target = zip(*(lesson.graph for lesson in lessons), strict=True)
    nodes, edges = [len(part) for part in name], [len(part) for part in source]
    used, rows = torch.unique(joined(name), return_inverse=True)
    ends = joined(source, nodes), joined(relation), joined(target, nodes)

    contexts = vectors[[lesson.context for lesson in lessons]]
    arrivals = [len(lesson.starts) for lesson in lessons]
    starts = vectors[joined([lesson.starts for lesson in lessons])]
    start = network.begin(contexts, starts, owners(arrivals))
    steps, marks = [], []
    for depth in range(PAPER_STEPS):
        parent, node, walker, edge = zip(*(each.steps[depth] for each in lessons), strict=True)
        walkers = [len(part) for part in node]
        parts = (parent, arrivals), (node, nodes), (walker, walkers), (edge, edges)
        steps.append(Expansion(*(joined(*part) for part in parts)))
        marks.append(joined([lesson.marks[depth] for lesson in lessons]))
        arrivals = [len(part) for part in edge]

    flows, _ = network(start, contexts, vectors[used], Subgraph(owners(nodes), rows, *ends), steps)
    weights = torch.stack([lesson.weights for lesson in lessons]).to(vectors.device)
    return attention_loss(flows[1:], marks, weights).mean()
