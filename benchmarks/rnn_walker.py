"""A recurrent walker that commits to one edge a step, as DialKG Walker does.

It is trained either on the gold path, or by REINFORCE with a reward for ending on the answer.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from attnio.model.encoder import Encoder
from attnio.model.inputs import TURNS
from attnio.ranking.blocks import edge_key
from attnio.ranking.hop_features import Route
from attnio.ranking.memory import BatchCache
from attnio.ranking.scene import Scene
from attnio.ranking.tensors import read_texts
from attnio.replies.wording import relation_words
from attnio.training.batches import chunks
from attnio.training.locating import Located
from attnio.training.loop import Course, Schedule, Trainer
from attnio.training.run import Report
from benchmarks.baselines import KEPT, edges_of
from graph_store.records import Edge, Node

WIDTH = 96
HOPS = 2
ROLLOUTS = 4
STOP = 0


class Options(NamedTuple):
    """The edges that leave an entity. Choice 0 is to stop, and choice i takes edge i - 1."""

    edges: list[Edge]
    names: Tensor
    relations: Tensor


class RnnWalker(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.context = nn.Sequential(nn.Dropout(0.2), nn.Linear((TURNS + 1) * size, WIDTH))
        self.name = nn.Linear(size, WIDTH, bias=False)
        self.relation = nn.Embedding(4_096, WIDTH)
        nn.init.normal_(self.relation.weight, std=0.1)
        self.cell = nn.GRUCell(WIDTH, WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH + 1)

    def choices(self, state: Tensor, options: Sequence[Options], may_stop: bool) -> Tensor:
        """Each walker's log probability of stopping, and of each of its edges."""
        query, stop = self.query(state).split([WIDTH, 1], dim=-1)
        by_name, by_relation = query @ self.name.weight * 4, query @ self.relation.weight.T
        scores = [
            option.names.float() @ name + relation[option.relations]
            for option, name, relation in zip(options, by_name, by_relation, strict=True)
        ]
        padded = pad_sequence(scores, True, -1e4)
        return torch.cat([stop - 1e4 * (not may_stop), padded], dim=1).log_softmax(dim=1)

    def advance(self, state: Tensor, options: Sequence[Options], picks: Sequence[int]) -> Tensor:
        pairs = list(zip(options, picks, strict=True))
        names = torch.stack([option.names[pick - 1] for option, pick in pairs]).float()
        relations = torch.stack([option.relations[pick - 1] for option, pick in pairs])
        moved: Tensor = self.cell(self.name(names * 4) + self.relation(relations), state)
        return moved


class Walking:
    def __init__(self, encoder: Encoder, reinforce: bool) -> None:
        self._encoder, self._reinforce = encoder, reinforce
        self._walker = RnnWalker(encoder.state_width)
        self._turns: BatchCache[str, Tensor] = BatchCache(
            100_000, lambda texts: list(encoder.phrases(texts))
        )
        self._relations: dict[tuple[str, bool], int] = {}
        self._options: dict[int, Options] = {}

    def fit(self, train: Sequence[Located], held_out: Sequence[Located], report: Report) -> None:
        self._turns([text for each in (*train, *held_out) for text in read_texts(each.scene)])

        def batches(random: Random) -> list[list[Located]]:
            return chunks(random.sample(train, len(train)), 32)

        course = Course(batches, chunks(held_out, 32), self._loss)
        Trainer(self._walker, course, Schedule(epochs=4, learning_rate=3e-3)).fit(report)

    @torch.no_grad()
    def __call__(self, scene: Scene, starts: Sequence[Node]) -> list[Route]:
        """The greedy walk first, then the alternatives to it, as a ranking needs more than one."""
        walker, start = self._walker, starts[0]
        state, first = self._state(walker, [scene], [start]), self._options_of(scene, start)
        one = walker.choices(state, [first], may_stop=False)[0]
        picks = one.argsort(descending=True, stable=True)[: min(25, len(first.edges))].tolist()
        onward = [self._options_of(scene, first.edges[pick - 1].target) for pick in picks]
        state = walker.advance(state.expand(len(picks), -1), [first] * len(picks), picks)
        two = walker.choices(state, onward, may_stop=True)
        total = one[picks].unsqueeze(1) + two
        total[0, two[0].argmax()] = 1
        routes = []
        for flat in total.flatten().topk(min(KEPT, int((total > -1e3).sum()))).indices.tolist():
            row, choice = divmod(flat, total.size(1))
            rest = (onward[row].edges[choice - 1],) if choice != STOP else ()
            routes.append(Route(start, (first.edges[picks[row] - 1], *rest)))
        return routes

    def _options_of(self, scene: Scene, node: Node, gold: Edge | None = None) -> Options:
        known = self._options.get(node.id)
        if known is None or (gold and edge_key(gold) not in map(edge_key, known.edges)):
            edges = edges_of(scene, node)
            kinds = [(relation_words(edge.relation), edge.reverse) for edge in edges]
            rows = [self._relations.setdefault(kind, len(self._relations)) for kind in kinds]
            names = self._encoder.names([edge.target.name for edge in edges]).half()
            known = self._options[node.id] = Options(edges, names, torch.tensor(rows))
        return known

    def _state(self, walker: RnnWalker, scenes: Sequence[Scene], starts: Sequence[Node]) -> Tensor:
        texts = [[*[""] * TURNS, *read_texts(scene)][-TURNS:] for scene in scenes]
        turns = torch.stack([torch.cat(self._turns(each)) for each in texts])
        names = self._encoder.names([start.name for start in starts])
        return torch.tanh(walker.context(torch.cat([turns, names], dim=1) * 4))

    def _loss(self, walker: RnnWalker, batch: list[Located]) -> Tensor:
        batch = batch * (ROLLOUTS if self._reinforce else 1)
        routes = [Route(each.routes[0].start) for each in batch]
        state = self._state(walker, [each.scene for each in batch], [r.start for r in routes])
        likelihood = entropy = torch.zeros(len(batch))
        for hop in range(HOPS):
            golds = [(*each.routes[0].edges, None)[hop] for each in batch]
            options = [
                self._options_of(each.scene, route.end, None if self._reinforce else gold)
                for each, route, gold in zip(batch, routes, golds, strict=True)
            ]
            choices = walker.choices(state, options, may_stop=hop > 0)
            if self._reinforce:
                picks = choices.exp().multinomial(1)[:, 0].tolist()
            else:
                picks = [
                    1 + list(map(edge_key, option.edges)).index(edge_key(gold)) if gold else STOP
                    for option, gold in zip(options, golds, strict=True)
                ]
            likelihood = likelihood + choices[range(len(batch)), picks]
            entropy = entropy - (choices.exp() * choices).sum(dim=1)
            state = walker.advance(state, options, picks)
            routes = [
                Route(route.start, (*route.edges, option.edges[pick - 1])) if pick else route
                for route, option, pick in zip(routes, options, picks, strict=True)
            ]
        if not self._reinforce:
            return -likelihood.mean()
        hits = [r.end.name in each.example.answers for r, each in zip(routes, batch, strict=True)]
        reward = torch.tensor(hits).float().view(ROLLOUTS, -1)
        if not walker.training:
            return -reward.mean()
        advantage = (reward - reward.mean(dim=0)).flatten()
        return -(advantage * likelihood).mean() - 0.005 * entropy.mean()
