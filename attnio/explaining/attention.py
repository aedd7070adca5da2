"""A search's tensors as entities and edges, with the most attended of each step listed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from attnio.explaining.schema import (
    Arrival,
    AttendedEdge,
    AttendedStart,
    AttendedStep,
    Inflowing,
    Origin,
)
from attnio.ranking.blocks import Block
from attnio.ranking.ranker import named
from attnio.ranking.search import Search
from attnio.ranking.tensors import inflowing_links
from graph_store.ids import format_id
from graph_store.records import Edge, Link, Node

Floats = NDArray[np.float64]


def attended_starts(search: Search) -> list[AttendedStart]:
    if not search.flows:
        return []
    attention, in_flows = _array(search.flows[0].log_attention.exp()), search.start_in_flow
    starts = [
        AttendedStart(
            **dict(named(start.node)),
            attention=attention[row],
            inflowing=[] if in_flows is None else _inflowing(start.node, None, in_flows[row]),
        )
        for row, start in enumerate(search.starts)
    ]
    return sorted(starts, key=lambda start: -start.attention)


def attended_steps(
    search: Search, wanted: Sequence[Collection[int]], most: int, hubs: Mapping[int, int]
) -> list[AttendedStep]:
    """`wanted` holds each step's arrivals that must be listed. So is the way to any that is.

    `hubs` says, for some entities, how many of the edges that leave them to list at least.
    """
    steps: list[AttendedStep] = []
    leading: Collection[int] = ()
    for depth in reversed(range(len(search.layers))):
        step = _Step.of(search, depth)
        listed = step.listed({*wanted[depth], *leading}, most, hubs)
        steps.insert(0, step.attended(listed))
        leading = step.parent[step.best[listed]].tolist()
    return steps


def _array(tensor: Tensor) -> Floats:
    return tensor.double().cpu().numpy()


def _summed(values: Floats, index: NDArray[np.intp]) -> Floats:
    sums = np.zeros((index.max() + 1, *values.shape[1:]))
    np.add.at(sums, index, values)
    return sums


def _inflowing(node: Node, walked: Link | None, weights: Tensor) -> list[Inflowing]:
    """`weights` is [slots, heads], and its first slot is the edge that was walked."""
    return [
        Inflowing(**link._asdict(), in_flow=sum(heads) / len(heads), in_flow_heads=heads)
        for link, heads in zip(inflowing_links(node, walked), weights[1:].tolist(), strict=False)
    ]


@dataclass(frozen=True)
class _Step:
    """Several paths can walk one edge at one step, so arrivals are merged by edge."""

    search: Search
    depth: int
    arrivals: list[tuple[Block, Edge]]
    parent: NDArray[np.intp]  # [arrivals]
    moved: Floats  # [arrivals, heads]
    edge: NDArray[np.intp]  # [arrivals]
    flow: Floats  # [edges, heads]
    best: NDArray[np.intp]  # [edges]: the arrival that brings most
    origin: NDArray[np.int64]  # [edges]: the id of the entity that it leaves

    @classmethod
    def of(cls, search: Search, depth: int) -> "_Step":
        flow, blocks = search.flows[depth + 1], search.layers[depth].blocks
        assert flow.shares is not None
        shares = _array(flow.shares).clip(min=1e-30)
        attention = _array(flow.log_attention.double().exp())
        moved = attention[:, None] * shares / shares.mean(axis=1, keepdims=True)
        _, edge = np.unique(np.concatenate([block.keys for block in blocks]), return_inverse=True)
        order = np.argsort(-attention, kind="stable")
        best = order[np.unique(edge[order], return_index=True)[1]]
        arrivals = [(block, each) for block in blocks for each in block.edges]
        parent = flow.parent.cpu().numpy()
        origin = np.repeat([b.node.id for b in blocks], [len(b.edges) for b in blocks])[best]
        return cls(search, depth, arrivals, parent, moved, edge, _summed(moved, edge), best, origin)

    def listed(
        self, arrivals: Collection[int], most: int, hubs: Mapping[int, int]
    ) -> NDArray[np.intp]:
        order = np.argsort(-self.flow.mean(axis=1), kind="stable")
        kept = np.isin(order, self.edge[list(arrivals)])
        kept[:most] = True
        for hub, least in hubs.items():
            kept[np.flatnonzero(self.origin[order] == hub)[:least]] = True
        return order[kept]

    def attended(self, listed: NDArray[np.intp]) -> AttendedStep:
        flow = self.flow.mean(axis=1)
        going = float(self.search.flows[self.depth].log_going.double().exp().sum())
        return AttendedStep(
            step=self.depth + 1,
            origins=self._origins(listed),
            edges=[self._edge(edge) for edge in listed],
            entities=self._entities(listed),
            left_out=len(flow) - len(listed),
            left_out_flow=np.delete(flow, listed).sum(),
            not_followed=max(going - flow.sum(), 0),
        )

    def _edge(self, index: int) -> AttendedEdge:
        block, edge = self.arrivals[self.best[index]]
        weights = self.search.in_flows[self.depth][self.best[index]]
        walked = Link(edge.relation, not edge.reverse, block.node.name)
        return AttendedEdge(
            fact=format_id(edge.fact),
            from_=named(block.node),
            relation=edge.relation,
            reverse=edge.reverse,
            to=named(edge.target),
            source=edge.source,
            weight=edge.weight,
            out_flow=self.flow[index].mean(),
            out_flow_heads=self.flow[index].tolist(),
            in_flow=float(weights[0].mean()),
            in_flow_heads=weights[0].tolist(),
            inflowing=_inflowing(edge.target, walked, weights),
        )

    def _origins(self, listed: NDArray[np.intp]) -> list[Origin]:
        blocks = self.search.layers[self.depth].blocks
        origins = []
        for node in dict.fromkeys(block.node for block in blocks):
            own = self.origin == node.id
            capped = next(block for block in blocks if block.node == node)
            origins.append(
                Origin(
                    **dict(named(node)),
                    out_flow=self.flow[own].mean(axis=1).sum(),
                    scored=own.sum(),
                    left_out=own.sum() - own[listed].sum(),
                    cut=capped.cut - (own.sum() - len(capped.edges)),
                )
            )
        return sorted(origins, key=lambda origin: -origin.out_flow)

    def _entities(self, listed: NDArray[np.intp]) -> list[Arrival]:
        layer, flow = self.search.layers[self.depth], self.search.flows[self.depth + 1]
        ids, target = np.unique(
            np.concatenate([block.targets for block in layer.blocks]), return_inverse=True
        )
        last = layer is self.search.layers[-1]
        ending = _array((flow.log_attention if last else flow.log_stopping).double().exp())
        heads, stopped = _summed(self.moved, target), _summed(ending, target)
        nodes = dict.fromkeys(self.arrivals[self.best[edge]][1].target for edge in listed)
        entities = [
            Arrival(
                **dict(named(node)),
                attention=heads[row].mean(),
                attention_heads=heads[row].tolist(),
                stopped=stopped[row],
            )
            for node, row in zip(nodes, ids.searchsorted([n.id for n in nodes]), strict=True)
        ]
        return sorted(entities, key=lambda entity: -entity.attention)
