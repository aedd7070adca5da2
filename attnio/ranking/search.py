"""Follow attention through the graph, pulling edges only where it goes."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import torch
from torch import Tensor

from attnio.model.decoding import beam
from attnio.model.encoder import Encoder
from attnio.model.inputs import Dialogues, Hop, Starts
from attnio.model.network import Network
from attnio.model.out_flow import Flow
from attnio.model.prior import Prior
from attnio.ranking.added import with_added_first
from attnio.ranking.hop_features import Route, Walker, hop_features
from attnio.ranking.memory import BatchCache, Memory
from attnio.ranking.scene import Candidate, Scene
from attnio.ranking.start_features import start_features
from attnio.ranking.tensors import Vocabulary, read_texts, tags_and_spans

BEAM = 12
FLOOR = 0.002
"""A walker goes on if it is among the `BEAM` best, and sends on this much attention."""
MOSTLY = 0.5
"""With more attention than this stranded, the turn is about an entity that has no facts."""


class Layer:
    """The edges that one step scored."""

    def __init__(self, walkers: Sequence[Walker]) -> None:
        self.walkers = walkers
        self.blocks = [block for walker in walkers for block in walker.blocks]
        self._routes = [walker.route for walker in walkers for _ in walker.blocks]
        self._firsts = list(accumulate((len(block.edges) for block in self.blocks), initial=0))

    def route(self, arrival: int) -> Route:
        at = bisect_right(self._firsts, arrival) - 1
        start, edges = self._routes[at]
        return Route(start, (*edges, self.blocks[at].edges[arrival - self._firsts[at]]))

    def arrivals_from(self, parent: int) -> dict[tuple[int, bool], int]:
        """By fact and direction, those that go on from an arrival of the step before."""
        parents = (walker.parent for walker in self.walkers for _ in walker.blocks)
        return {
            (edge.fact, edge.reverse): first + place
            for own, block, first in zip(parents, self.blocks, self._firsts, strict=False)
            if own == parent
            for place, edge in enumerate(block.edges)
        }


@dataclass
class Search:
    """All that one ranking looked at. `flows` begins with the initial attention."""

    scene: Scene
    starts: Sequence[Candidate]
    hops: int
    flows: list[Flow] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    in_flows: list[Tensor] = field(default_factory=list)
    """For each step, [arrivals, links, heads]. The first link is the edge that was walked."""
    start_in_flow: Tensor | None = None
    withdrawn: bool = False
    """Whether the turn asks for a fact that was retracted."""
    stranded: float = 0.0
    """The initial attention on entities with no fact to walk."""

    def extend(self, arrivals: Sequence[int]) -> Layer | None:
        """Pull the edges that leave these arrivals of the last step. None if there are none."""
        if self.layers:
            routes = [self.layers[-1].route(arrival) for arrival in arrivals]
        else:
            routes = [Route(self.starts[arrival].node) for arrival in arrivals]
        blocks = self.scene.blocks([route.end.id for route in routes])
        walkers = [w for w in map(Walker, arrivals, routes, blocks) if w.blocks[0].edges]
        if self.flows and not self.layers:
            ended = sorted(set(arrivals).difference(walker.parent for walker in walkers))
            self.stranded = float(self.flows[0].log_attention[ended].exp().sum())
        if not walkers or self.stranded > MOSTLY:
            return None
        self.layers.append(Layer(walkers))
        return self.layers[-1]


class BeamSearch:
    def __init__(self, network: Network, prior: Prior, encoder: Encoder) -> None:
        self._network, self._prior, self._encoder = network, prior, encoder
        self._turns = BatchCache(2_000, encoder.turns)
        self._memory = Memory(network, encoder, {})

    def __call__(self, search: Search) -> None:
        scene, starts, device = search.scene, search.starts, self._encoder.device
        memory = self._memory
        if memory.wordings is not scene.wordings and memory.wordings != scene.wordings:
            memory = self._memory = Memory(self._network, self._encoder, scene.wordings)
        turns = self._turns(read_texts(scene))
        tags, spans = tags_and_spans(scene, starts, turns)
        states = torch.cat([turn.states for turn in turns])
        pieces = self._encoder.pieces[torch.cat([turn.ids for turn in turns]).to(device)]
        dialogues = Dialogues(*(part.to(device)[None] for part in (states, pieces, tags)))
        reading = self._network.reader(dialogues)

        features = torch.from_numpy(start_features(scene, starts, self._prior))
        columns = torch.zeros(len(starts), dtype=torch.long), spans, features
        described = memory.described([start.node for start in starts])
        level = self._network.begin(reading, Starts(*(c.to(device) for c in columns)), described)
        search.flows.append(level.flow)
        search.start_in_flow = described.in_flow

        for _ in range(search.hops):
            if not (layer := search.extend(beam(level.flow, BEAM, FLOOR).tolist())):
                return
            vocabulary = Vocabulary(scene.wordings)
            hop = hop_features(scene, layer.walkers, self._prior, vocabulary.relation_row)
            hop = Hop(*(part.to(device) for part in hop))
            described = memory.described(layer.blocks)
            relations = memory.relations(vocabulary)
            level = self._network.step(reading, level, hop, described, relations)
            if level.depth == 1:
                flow = with_added_first(level.flow, layer.blocks, scene, self._prior)
                level = level._replace(flow=flow)
            search.flows.append(level.flow)
            search.in_flows.append(described.in_flow)
