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
from attnio.ranking.hop_features import Route, Walker, hop_features
from attnio.ranking.memory import Memory
from attnio.ranking.scene import Candidate, Scene
from attnio.ranking.start_features import start_features
from attnio.ranking.tensors import Vocabulary, read_texts, tags_and_spans

BEAM = 12
FLOOR = 0.002
"""A walker goes on if it is among the `BEAM` best, and sends on this much attention."""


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


@dataclass
class Search:
    """All that one ranking looked at. `flows` begins with the initial attention."""

    scene: Scene
    starts: Sequence[Candidate]
    hops: int
    flows: list[Flow] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    in_flows: list[Tensor] = field(default_factory=list)

    def extend(self, arrivals: Sequence[int]) -> Layer:
        """Pull the edges that leave these arrivals of the last step."""
        if self.layers:
            routes = [self.layers[-1].route(arrival) for arrival in arrivals]
        else:
            routes = [Route(self.starts[arrival].node) for arrival in arrivals]
        blocks = self.scene.blocks([route.end.id for route in routes])
        self.layers.append(Layer(list(map(Walker, arrivals, routes, blocks))))
        return self.layers[-1]


class BeamSearch:
    def __init__(self, network: Network, prior: Prior, encoder: Encoder) -> None:
        self._network, self._prior, self._encoder = network, prior, encoder
        self._memory = Memory(network, encoder)

    def __call__(self, search: Search) -> None:
        scene, starts, device = search.scene, search.starts, self._encoder.device
        turns = self._memory.turns(read_texts(scene))
        tags, spans = tags_and_spans(scene, starts, turns)
        states = torch.cat([turn.states for turn in turns])
        pieces = self._encoder.pieces[torch.cat([turn.ids for turn in turns]).to(device)]
        dialogues = Dialogues(*(part.to(device)[None] for part in (states, pieces, tags)))
        reading = self._network.reader(dialogues)

        features = torch.from_numpy(start_features(scene, starts, self._prior))
        columns = torch.zeros(len(starts), dtype=torch.long), spans, features
        described = self._memory.described([start.node for start in starts])
        level = self._network.begin(reading, Starts(*(c.to(device) for c in columns)), described)
        search.flows.append(level.flow)

        for _ in range(search.hops):
            layer = search.extend(beam(level.flow, BEAM, FLOOR).tolist())
            vocabulary = Vocabulary()
            hop = hop_features(scene, layer.walkers, self._prior, vocabulary.relation_row)
            hop = Hop(*(part.to(device) for part in hop))
            described = self._memory.described(layer.blocks)
            relations = self._memory.relations(vocabulary)
            level = self._network.step(reading, level, hop, described, relations)
            search.flows.append(level.flow)
            search.in_flows.append(described.in_flow)
