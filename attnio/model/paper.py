"""The published model (Jung, Son and Lyu, 2020), from the same parts as the default one."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from attnio.model.config import Config
from attnio.model.in_flow import Fusion, InFlow
from attnio.model.out_flow import TINY, Flow, Transition, log_mean, shares_of
from attnio.model.reader import HIDDEN

RELATION_ROWS = 8_191
"""The paper learns a vector for each relation. Here a hash of its name picks one of these rows."""
SELF_LOOP = RELATION_ROWS
PAPER_STEPS = 2


class Subgraph(NamedTuple):
    """The two-hop subgraphs of a batch of dialogues. Every edge has its reverse among them."""

    dialogue: Tensor  # [nodes]
    name: Tensor  # [nodes]: rows of the name vectors
    source: Tensor  # [edges]
    relation: Tensor  # [edges]
    target: Tensor  # [edges]


class Expansion(NamedTuple):
    """The walkers of one step, and the edges that leave them."""

    parent: Tensor  # [walkers]: the arrival that each continues
    node: Tensor  # [walkers]
    walker: Tensor  # [walked]
    edge: Tensor  # [walked]: rows of the subgraph's edges


class PaperNetwork(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        width, heads = config.width, config.heads
        self.name = nn.Linear(config.state_width, width)
        self.context = nn.Linear(config.state_width, width)
        self.relation = nn.Embedding(RELATION_ROWS + 1, width)
        nn.init.normal_(self.relation.weight, std=0.3)
        self.initial = nn.Linear(width, width, bias=False)
        self.in_flow = InFlow(width, heads)
        self.fusion = Fusion(width, width)
        self.transition = Transition(width, width, heads)

    def begin(self, contexts: Tensor, names: Tensor, dialogue: Tensor) -> Flow:
        """a⁰ = softmax over the mentioned entities of (W c) · h⁰."""
        query = self.initial(self.context(_scaled(contexts)))[dialogue]
        scores = (query * self.name(_scaled(names))).sum(dim=-1, keepdim=True)
        never = torch.full_like(scores[:, 0], HIDDEN)
        index = torch.arange(len(dialogue), device=dialogue.device)
        attention = log_mean(shares_of(scores, dialogue, len(contexts)))
        return Flow(dialogue, index, attention, never, -never)

    def forward(
        self, start: Flow, contexts: Tensor, names: Tensor, graph: Subgraph, steps: list[Expansion]
    ) -> tuple[list[Flow], list[Tensor]]:
        """Each step's flow, the start's first, and the in-flow weight of each edge walked."""
        context = self.context(_scaled(contexts))
        states = self.name(_scaled(names)).index_select(0, graph.name)
        nodes = torch.arange(len(states), device=states.device)
        source, target = torch.cat([graph.source, nodes]), torch.cat([graph.target, nodes])
        relation = torch.cat([graph.relation, torch.full_like(nodes, SELF_LOOP)])
        used, relation = torch.unique(relation, return_inverse=True)
        relations = self.relation(used)

        flows, in_flows = [start], []
        for depth, step in enumerate(steps):
            flowed, weights = self.in_flow(states, states, relations, (source, relation, target))
            states = self.fusion(flowed, context, graph.dialogue)
            in_flows.append(weights[step.edge].unsqueeze(1))

            # After the first step, each walker's self-loop competes with its edges.
            walkers = torch.arange(len(step.node) * bool(depth), device=nodes.device)
            edge = torch.cat([step.edge, len(graph.source) + step.node[walkers]])
            walker = torch.cat([step.walker, walkers])
            ends = states.index_select(0, target[edge]) + relations.index_select(0, relation[edge])
            scores = self.transition(states[step.node], walker, ends)
            shares = shares_of(scores, walker, len(step.node))
            moves, stays = shares.mean(dim=1).clamp(min=TINY).tensor_split([len(step.edge)])

            before, parent = flows[-1], step.parent[step.walker]
            stop = before.stop.index_copy(0, step.parent[walkers], stays.logit(eps=1e-7))
            flows[-1] = before._replace(stop=stop)
            attention = before.log_attention[parent] + moves.log()
            always = torch.full_like(attention, -HIDDEN)
            flows.append(
                Flow(
                    before.dialogue[parent], parent, attention, always, always, shares[: len(moves)]
                )
            )
        return flows, in_flows


def _scaled(vectors: Tensor) -> Tensor:
    return layer_norm(vectors.float(), vectors.shape[-1:])
