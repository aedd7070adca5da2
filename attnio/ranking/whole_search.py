"""The paper's way: pull a start's whole two-hop subgraph, and score all of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from attnio.model.decoding import beam
from attnio.model.encoder import Encoder
from attnio.model.paper import PAPER_STEPS, RELATION_ROWS, Expansion, PaperNetwork, Subgraph
from attnio.ranking.memory import BatchCache
from attnio.ranking.scene import Scene
from attnio.ranking.search import FLOOR, Search
from attnio.ranking.tensors import read_texts

STARTS = 3


def context_text(scene: Scene) -> str:
    return " ".join(read_texts(scene))


def pull_subgraph(
    search: Search, starts: Sequence[int]
) -> tuple[list[str], Subgraph, list[Expansion]]:
    """Fills the search's layers. Gives the nodes' names, their edges, and each step's part."""
    for _ in range(min(search.hops, PAPER_STEPS)):
        if not (layer := search.extend(starts)):
            break
        starts = range(sum(len(block.edges) for block in layer.blocks))
    blocks = [block for layer in search.layers for block in layer.blocks]
    names = {block.node.id: block.node.name for block in blocks}
    names |= {edge.target.id: edge.target.name for block in set(blocks) for edge in block.edges}
    ids = np.sort(np.fromiter(names, np.int64))

    sizes = [len(block.edges) for block in blocks]
    source = ids.searchsorted(np.repeat([block.node.id for block in blocks], sizes))
    target = ids.searchsorted(np.concatenate([block.targets for block in blocks]))
    kind = np.concatenate([np.repeat(block.kind_keys, block.sizes) for block in blocks])
    key = np.concatenate([block.keys for block in blocks])
    _, first, edge = np.unique(np.r_[key, ~key], return_index=True, return_inverse=True)
    columns = np.r_[source, target], np.r_[kind, ~kind] % RELATION_ROWS, np.r_[target, source]
    nodes = torch.arange(len(ids))
    graph = Subgraph(nodes * 0, nodes, *(torch.from_numpy(column[first]) for column in columns))

    steps, done = [], 0
    for layer in search.layers:
        counts = [sum(len(block.edges) for block in walker.blocks) for walker in layer.walkers]
        steps.append(
            Expansion(
                torch.tensor([walker.parent for walker in layer.walkers]),
                torch.from_numpy(ids.searchsorted([w.route.end.id for w in layer.walkers])),
                torch.repeat_interleave(torch.tensor(counts)),
                torch.from_numpy(edge[done : done + sum(counts)]),
            )
        )
        done += sum(counts)
    return [names[node] for node in ids.tolist()], graph, steps


class WholeSearch:
    def __init__(self, network: PaperNetwork, encoder: Encoder) -> None:
        self._network, self._encoder = network, encoder
        self._summaries = BatchCache(200_000, encoder.summaries)

    def __call__(self, search: Search) -> None:
        device = self._encoder.device
        context = self._vectors([context_text(search.scene)])
        names = self._vectors([start.node.name for start in search.starts])
        dialogue = torch.zeros(len(names), dtype=torch.long, device=device)
        start = self._network.begin(context, names, dialogue)
        search.flows, chosen = [start], beam(start, STARTS, FLOOR).tolist()
        if not replace(search, layers=[]).extend(chosen):
            return
        nodes, graph, steps = pull_subgraph(search, chosen)
        graph = Subgraph(*(part.to(device) for part in graph))
        steps = [Expansion(*(part.to(device) for part in step)) for step in steps]
        search.flows, search.in_flows = self._network(
            start, context, self._vectors(nodes), graph, steps
        )

    def _vectors(self, texts: Sequence[str]) -> Tensor:
        return torch.stack(self._summaries(texts)).to(self._encoder.device)
