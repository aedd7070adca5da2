"""Where an entity that someone expected was lost."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance.OSA import normalized_similarity

from attnio.connections import MAX_APART, Way, ways
from attnio.explaining.schema import Lost, WhyNot
from attnio.model.decoding import all_paths, best_paths
from attnio.ranking.ranker import named, names_like, ranked_path
from attnio.ranking.search import BEAM, Search
from graph_store.aliases import bare_name, normalise
from graph_store.ids import format_id
from graph_store.records import Node

BEHIND = 5
_WAYS = 20
_ALIKE = 0.75
"""From this share of letters on, a run of the dialogue looks like an attempt at a name."""


def why_not(search: Search, name: str) -> WhyNot:
    store = search.scene.store
    entities = store.named(name)
    if not entities:
        close = ", ".join(map(repr, names_like(store, name)))
        advice = f"Did you mean {close}?" if close else "Add a fact about it, or load its source."
        text = f"No entity is named {name!r}. {advice}"
        return WhyNot(name=name, entity=None, reason="not_in_graph", text=text)
    pulled = store.pull([entity.id for entity in entities], search.scene.sources)
    expected = _Expected(search, name, {around.node.id: around.node for around in pulled})
    if not any(around.edges for around in pulled):
        text = "has no fact to walk: each is retracted, hidden, withheld or in another source."
        return expected.lost("not_in_graph", pulled[0].node, text)
    return expected.ranked() or expected.unscored() or expected.unreachable()


@dataclass(frozen=True)
class _Expected:
    search: Search
    name: str
    nodes: dict[int, Node]
    """Namesakes all count."""

    def lost(self, reason: Lost, node: Node, text: str, **more: Any) -> WhyNot:
        text = f"{node.name} {text}"
        return WhyNot(name=self.name, entity=named(node), reason=reason, text=text, **more)

    def ranked(self) -> WhyNot | None:
        search = self.search
        ends = [block.targets for layer in search.layers for block in layer.blocks]
        if not ends or not (wanted := np.isin(np.concatenate(ends), list(self.nodes))).any():
            return None
        probabilities = all_paths(search.flows).probabilities
        order = probabilities.sort(descending=True, stable=True).indices.cpu().numpy()
        rank = int(wanted[order].argmax()) + 1
        best = best_paths(search.flows, probabilities, rank)
        path = ranked_path(search, rank, best[-1])
        behind = [ranked_path(search, n, each) for n, each in enumerate(best[:-1][:BEHIND], 1)]
        text = f"ends the path ranked {rank}, with a probability of {path.probability:.2g}"
        text += f", against {behind[0].probability:.2g} for the first." if behind else "."
        node = self.nodes[int(path.steps[-1].to.id, 16)]
        return self.lost("ranked", node, text, rank=rank, path=path, behind=behind)

    def unscored(self) -> WhyNot | None:
        """It is within reach of a start, so the way that attention followed furthest tells."""
        if not (found := self._ways([s.node.id for s in self.search.starts], self.search.hops)):
            return None
        way = max(found, key=self._followed)
        steps, cut, attention = self._followed(way)
        at = way.edges[steps - 1].target if steps else self._start(way)
        end, more = way.edges[-1].target, {"at": named(at), "route": _facts(way)}
        if cut:
            edge = way.edges[steps]
            text = (
                f"lies past the cap of {at.name}, which has {edge.fan_out:,} facts of "
                f"{edge.relation}. Name {edge.target.name} in the dialogue, or reweight that fact."
            )
            return self.lost("cut_at_hub", end, text, **more)
        text = (
            f"is reached through {at.name}, which sent on only {attention:.2g} of the attention. "
            f"At most {BEAM} paths are followed at each step, and that was not one."
        )
        return self.lost("out_of_beam", end, text, **more)

    def unreachable(self) -> WhyNot:
        search, node = self.search, next(iter(self.nodes.values()))
        starts = [start.node.id for start in search.starts]
        if way := self._from_unlinked(starts):
            at = self._start(way)
            text = f"is reached from {at.name}, which was not a start. Give that as the start."
            more = {"at": named(at), "route": _facts(way)}
            return self.lost("start_not_linked", way.edges[-1].target, text, **more)
        if not starts:
            text = "has no start to be reached from: the dialogue names no known entity."
            return self.lost("start_not_linked", node, text)
        if not self.nodes.keys().isdisjoint(starts):
            return self.lost("too_far", node, "is itself a start, and no path came back to it.")
        if found := self._ways(starts, MAX_APART):
            way, at = found[0], self._start(found[0])
            text = f"is {len(way.edges)} steps from {at.name}, and max_hops is {search.hops}."
            return self.lost("too_far", way.edges[-1].target, text, at=named(at), route=_facts(way))
        return self.lost("too_far", node, f"was not found within {MAX_APART} steps of any start.")

    def _ways(self, starts: Collection[int], hops: int) -> list[Way]:
        scene = self.search.scene
        return (
            ways(scene.store, starts, self.nodes, hops, _WAYS, scene.sources)[0] if starts else []
        )

    def _start(self, way: Way) -> Node:
        return self.search.scene.store.pull([way.start], self.search.scene.sources)[0].node

    def _followed(self, way: Way) -> tuple[int, bool, float]:
        """How many of its steps were scored, whether a cap ended that, and what would go on."""
        search = self.search
        arrival = [start.node.id for start in search.starts].index(way.start)
        for depth, edge in enumerate(way.edges):
            attention = float(search.flows[depth].log_going[arrival].exp())
            walked = search.layers[depth].arrivals_from(arrival) if search.layers[depth:] else {}
            if (edge.fact, edge.reverse) not in walked:
                return depth, bool(walked), attention
            arrival = walked[edge.fact, edge.reverse]
        raise AssertionError("A way that was scored to its end is ranked.")

    def _from_unlinked(self, starts: Collection[int]) -> Way | None:
        """From an entity that the dialogue names or nearly names, but that was not a start."""
        scene = self.search.scene
        said = normalise(" ".join(turn.text for turn in scene.dialogue[-3:])[-2_000:]).split()
        near = {
            edge.target.id
            for around in scene.store.pull(list(self.nodes), scene.sources)
            for edge in around.edges
            if len(key := normalise(bare_name(edge.target.name))) > 3 and _nearly_said(key, said)
        }
        others = near.union(c.node.id for c in scene.candidates if c.sure).difference(starts)
        return next(iter(self._ways(others, self.search.hops)), None)


def _nearly_said(name: str, words: list[str]) -> bool:
    size = len(name.split())
    runs = [" ".join(words[at : at + size]) for at in range(len(words))]
    return (
        process.extractOne(name, runs, scorer=normalized_similarity, score_cutoff=_ALIKE)
        is not None
    )


def _facts(way: Way) -> list[str]:
    return [format_id(edge.fact) for edge in way.edges]
