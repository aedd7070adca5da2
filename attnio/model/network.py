"""AttnIO, top to bottom: read, in-flow, fusion, initial attention, then out-flow step by step."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize
from torch_geometric.utils import scatter

from attnio.model.config import EDGE_FEATURES, GROUP_FEATURES, START_FEATURES, STEPS, Config
from attnio.model.in_flow import Fusion, InFlow
from attnio.model.inputs import TURNS, Hop, Links, Relations, Starts
from attnio.model.matching import MATCH_FEATURES, RelationMatch, products
from attnio.model.out_flow import Flow, Transition, log_mean, out_flow, shares_of
from attnio.model.reader import HIDDEN, REACH, Glance, Reader, Reading, View, mlp, places

FORGET = 0.2
"""How often training hides a step's relations and entities, but for their likeness to the text."""


class Described(NamedTuple):
    """Arrivals after in-flow. None of it depends on the dialogue, so it can be cached."""

    name: Tensor  # [arrivals, width]: h⁰
    state: Tensor  # [arrivals, width]: g
    in_flow: Tensor  # [arrivals, 1 + sample, heads]: α of each of its links


class Level(NamedTuple):
    """A step's flow, with what the next step needs. Edges of one group share their memory."""

    flow: Flow
    entity: Tensor  # [arrivals, width]: h
    name: Tensor  # [arrivals, width]
    group: Tensor  # [arrivals]
    memory: Tensor  # [groups, reader_width]
    used: Tensor  # [groups, tokens]
    start_span: Tensor  # [groups, 2]
    start_name: Tensor  # [groups, width]
    depth: int


class Network(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        width, wide, heads, drop = config.width, config.reader_width, config.heads, config.dropout
        self.reader = Reader(config)
        self.name = nn.Linear(config.piece_width, width, bias=False)
        nn.init.orthogonal_(self.name.weight)
        self.relation = nn.Linear(config.state_width + config.piece_width, 2 * wide, bias=False)
        self.direction = nn.Parameter(torch.randn(2, wide) * 0.3)
        self.narrow = nn.Linear(wide, width)
        self.in_flow = InFlow(width, heads)
        self.fusion = Fusion(width, wide)
        self.drop = nn.Dropout(drop)

        self.begin_features = nn.Linear(START_FEATURES + 2 * TURNS, wide)
        self.begin_state = mlp(width + 3 * wide, wide, wide, drop)
        self.begin_score = mlp(3 * wide, wide, 1, drop)
        self.begin_query = nn.Linear(wide, width)

        self.place = nn.Embedding(2 * REACH + 2, wide)
        nn.init.normal_(self.place.weight, std=0.3)
        self.spent = nn.Parameter(torch.randn(wide) * 0.3)
        self.clock = nn.Parameter(torch.randn(STEPS, wide) * 0.3)
        self.arrive = mlp(wide + width, wide, wide, drop)
        self.glance = Glance(config)
        self.norms = nn.ModuleList(nn.LayerNorm(wide) for _ in range(4))
        self.match = RelationMatch(config)
        self.sought = nn.Linear(wide, width)
        self.group_features = nn.Linear(MATCH_FEATURES + 2 * GROUP_FEATURES, wide)
        self.group_state = mlp(7 * wide + width, 2 * wide, wide, drop)
        self.group_out = nn.Linear(wide, heads + 2 + width)
        self.likeness = nn.Linear(MATCH_FEATURES, heads + 2)
        self.transition = Transition(wide, width, heads)
        self.edge_hidden = nn.Linear(width + EDGE_FEATURES + TURNS + 2, width)
        self.edge_out = nn.Linear(width, heads + 2)

    def relation_states(self, relations: Relations) -> Tensor:
        """r for each relation, forwards and backwards: [2 * relations, reader_width]."""
        both: Tensor = self.relation(torch.cat(relations, dim=-1) * 12)
        return both.view(-1, self.config.reader_width)

    def describe(self, links: Links, names: Tensor, relations: Relations) -> Described:
        """In-flow. Entities and relations come in by name, so a new one needs no training."""
        named = self.name(names.float() * 4) * self.config.alignment
        own = named.index_select(0, links.target)
        present = links.names >= 0
        receiver, _ = present.nonzero(as_tuple=True)
        edges = (links.names[present], links.relations[present], receiver)
        kinds = self.narrow(self.relation_states(relations))
        flowed, weights = self.in_flow(own, named, kinds, edges)
        by_link = weights.new_zeros(*present.shape, weights.size(1))
        by_link[present] = weights.detach()
        return Described(own, own + flowed * self.config.in_flow, by_link)

    def begin(self, reading: Reading, starts: Starts, described: Described) -> Level:
        """Initial attention: a softmax over the entities that each dialogue may start from."""
        dialogue, length = starts.dialogue, reading.tokens.size(1)
        context = reading.context.index_select(0, dialogue)
        inside = (places(starts.span, length) == REACH).float()
        inside = inside / inside.sum(dim=-1, keepdim=True).clamp(min=1)
        row = dialogue.unsqueeze(1) * length + torch.arange(length, device=dialogue.device)
        spread = inside.new_zeros(len(row), reading.tokens.size(0) * length).scatter(1, row, inside)
        mention = self.drop(spread @ reading.tokens.flatten(0, 1))

        entity = self.fusion(self.drop(described.state), reading.context, dialogue)
        # How near its mention, and the last turn, are to each turn: a new topic is near neither.
        said = normalize(spread @ reading.states.flatten(0, 1), dim=-1)
        turns = reading.turn_states[dialogue]
        topics = (torch.stack([said, turns[:, 0]], dim=1) @ turns.mT).flatten(1) * 3
        features = gelu(self.begin_features(torch.cat([starts.features.float(), topics], dim=-1)))
        memory = self.begin_state(torch.cat([entity, mention, context, features], dim=-1))
        memory = self.norms[0](memory)
        rivals = scatter(features, dialogue, 0, len(reading.context), "max")[dialogue]
        scores = self.begin_score(torch.cat([memory, features, rivals], dim=-1))
        scores = scores + (self.begin_query(context) * entity).mean(dim=-1, keepdim=True)

        log_attention = log_mean(shares_of(scores, dialogue, len(reading.context)))
        index = torch.arange(len(dialogue), device=dialogue.device)
        never = torch.full_like(log_attention, HIDDEN)  # a path has at least one step
        flow = Flow(dialogue, index, log_attention, stop=never, fit=-never)
        unused = torch.zeros_like(inside)
        name = described.name
        return Level(flow, entity, name, index, memory, unused, starts.span, name, 0)

    def step(
        self, reading: Reading, before: Level, hop: Hop, described: Described, relations: Relations
    ) -> Level:
        """Out-flow: share each walker's attention among its edges, and say how much stops there."""
        heads = self.config.heads
        origin = before.group[hop.parent]
        walker = hop.walker[hop.group]  # [edges]
        walkers, view = self._walkers(reading, before, hop.parent)
        dialogue = view.dialogue[walker]

        # What depends only on the relation is scored once for each group.
        relation = self.relation_states(relations).index_select(0, hop.relation)
        if self.training:
            known = torch.rand_like(reading.context[:, :1]) > FORGET
            relation = relation * known[view.dialogue[hop.walker]]
            described = described._replace(state=described.state * known[dialogue])
        relation = self.drop(relation) + self.direction[hop.relation % 2]
        mine = walkers.index_select(0, hop.walker)
        names = normalize(scatter(described.name, hop.group, 0, len(relation)), dim=-1)
        words = normalize(self.name(reading.pieces), dim=-1)[view.dialogue]
        of_ends = products(names, hop.walker, words.mT)
        matched = self.match(mine + relation, of_ends, hop, relations, view, reading)
        given = hop.group_features.float()
        features = torch.cat([matched.features, given, given * matched.features[:, -1:]], dim=-1)
        entity = self.fusion(self.drop(described.state), reading.context, dialogue)
        ends = scatter(entity, hop.group, 0, len(relation), "mean")
        parts = [mine, relation, mine * relation, matched.seen, ends * (1 + self.sought(mine))]
        parts += [matched.seen[:, : relation.size(1)] * relation, self.group_features(features)]
        memory = self.norms[3](mine + self.group_state(torch.cat(parts, dim=-1)))
        logits, wish = self.group_out(memory).split([heads + 2, self.config.width], dim=-1)
        logits = (logits + self.likeness(matched.features)).index_select(0, hop.group)

        start_name = before.start_name[origin]
        anchors = torch.stack([start_name, before.name[hop.parent]], dim=1)
        anchors = torch.cat([anchors, self.name(reading.turn_pieces)[view.dialogue]], dim=1)
        alike = normalize(anchors, dim=-1).detach()[walker] * described.name.detach().unsqueeze(1)
        alike = alike.sum(dim=-1) / described.name.detach().norm(dim=-1, keepdim=True).clamp(1e-6)
        hidden = self.edge_hidden(torch.cat([entity, hop.features.float(), alike * 3], dim=-1))
        own = self.edge_out(gelu(hidden + wish.index_select(0, hop.group)))

        targets = entity + self.narrow(relation).index_select(0, hop.group)
        scores = (
            self.transition(walkers, walker, targets * 0.1) + own[:, :heads] + logits[:, :heads]
        )
        # Without this, a thousand edges of one relation would drown the single edge of another.
        scores = scores - torch.bincount(hop.group)[hop.group].log().unsqueeze(1)
        shares = shares_of(scores, walker, len(hop.parent))
        flow = Flow(
            dialogue=dialogue,
            parent=hop.parent[walker],
            log_attention=out_flow(before.flow, hop.parent, walker, shares),
            stop=own[:, heads] + logits[:, heads],
            fit=own[:, heads + 1] + logits[:, heads + 1],
            shares=shares,
        )
        used = view.used[hop.walker] + matched.attention
        start = before.start_span[origin][hop.walker], start_name[hop.walker]
        return Level(
            flow, entity, described.name, hop.group, memory, used, *start, before.depth + 1
        )

    def _walkers(self, reading: Reading, before: Level, parent: Tensor) -> tuple[Tensor, View]:
        """Each walker's state, from its path so far and a fresh look at the dialogue."""
        origin, dialogue = before.group[parent], before.flow.dialogue[parent]
        used = before.used[origin]
        place = places(before.start_span[origin], used.size(1))
        side = (place - REACH).sign() * (place <= 2 * REACH)
        tokens = (
            reading.tokens.index_select(0, dialogue)
            + self.place(place)
            + used.unsqueeze(-1) * self.spent
        )
        view = View(dialogue, tokens, reading.padding[dialogue], used, side)
        state = before.memory[origin] + self.clock[before.depth]
        state = self.norms[1](state + self.arrive(torch.cat([state, before.entity[parent]], -1)))
        return self.norms[2](state + self.drop(self.glance(state, view))), view
