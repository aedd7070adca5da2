"""A query in, a ranking out."""

from collections.abc import Sequence
from math import exp
from pathlib import Path as Folder

import torch

from attnio.model.checkpoint import Model
from attnio.model.decoding import Decoded, all_paths, best_paths
from attnio.model.encoder import Encoder, choose_device
from attnio.model.paper import PaperNetwork
from attnio.ranking.hop_features import Route
from attnio.ranking.scene import Scene
from attnio.ranking.search import BeamSearch, Search
from attnio.ranking.whole_search import WholeSearch
from attnio.ranking.withdrawn import asks_for_withdrawn
from attnio.replies.sentences import path_sentence
from attnio.replies.wording import Wordings, spoken
from attnio.schema import Cut, LinkedEntity, Named, Path, Query, Ranking, Step
from graph_store.errors import InvalidInputError
from graph_store.ids import format_id
from graph_store.records import CURATOR, Node
from graph_store.store import Sources, Store
from loaders.records import GoldStep, Utterance

ANSWERABLE = 0.4


def named_steps(route: Route) -> tuple[GoldStep, ...]:
    return tuple(
        GoldStep(node.name, edge.relation, edge.reverse, edge.target.name)
        for node, edge in zip(route.nodes, route.edges, strict=False)
    )


def route_sentence(route: Route, wordings: Wordings) -> str:
    steps = named_steps(route)
    if wordings:
        steps = tuple(step._replace(relation=spoken(step.relation, wordings)) for step in steps)
    return path_sentence(steps)


def gold_steps(path: Path) -> tuple[GoldStep, ...]:
    return tuple(GoldStep(s.from_.name, s.relation, s.reverse, s.to.name) for s in path.steps)


class Ranker:
    def __init__(self, store: Store, model: Model, encoder: Encoder) -> None:
        self.store, self.model, self.encoder = store, model, encoder
        network = model.network.to(encoder.device).eval()
        self._follow = (
            WholeSearch(network, encoder)
            if isinstance(network, PaperNetwork)
            else BeamSearch(network, model.prior, encoder)
        )

    @classmethod
    def load(cls, store: Store, folder: Folder, device: str) -> "Ranker":
        chosen = choose_device(device)
        model = Model.load(folder)
        return cls(store, model, Encoder(model.network.config.encoder, chosen))

    def rank(self, query: Query) -> Ranking:
        return self.rank_with_wordings(query)[0]

    def rank_with_wordings(self, query: Query) -> tuple[Ranking, Wordings]:
        """Both are of one revision."""
        search, revision = self.store.read(lambda: self.search(query))
        return ranking(search, revision, query.k), search.scene.wordings

    @torch.inference_mode()
    def search(self, query: Query) -> Search:
        dialogue = [Utterance(turn.role, turn.text) for turn in query.dialogue]
        scene = Scene(self.store, dialogue, self._sources(query.sources))
        starts = scene.candidates if query.start is None else scene.given(self._ids(query.start))
        search = Search(scene, starts, query.max_hops)
        if starts:
            self._follow(search)
            search.withdrawn = asks_for_withdrawn(search)
        return search

    def _ids(self, names: Sequence[str]) -> list[int]:
        ids: list[int] = []
        for name in names:
            entities = self.store.named(name)
            if not entities:
                close = ", ".join(map(repr, names_like(self.store, name)))
                hint = f"Did you mean {close}?" if close else "Leave it out to link from the text."
                raise InvalidInputError(f"start: no entity is named {name!r}. {hint}")
            ids += [entity.id for entity in entities]
        return list(dict.fromkeys(ids))

    def _sources(self, names: Sequence[str] | None) -> Sources:
        if names is None:
            return None
        known = self.store.stats().sources
        if unknown := [name for name in names if name not in (*known, CURATOR)]:
            loaded = ", ".join(sorted(known)) or "none"
            raise InvalidInputError(f"sources: none is named {unknown[0]!r}. Loaded: {loaded}.")
        return frozenset(names)


def names_like(store: Store, name: str) -> list[str]:
    """Only of entities with a fact to walk, so no name that is withheld as offensive."""
    ids = [entity.id for entity in store.search(name, 3)]
    ids += list(Scene(store, [Utterance("user", name)]).by_id)[:3]
    return list(dict.fromkeys(a.node.name for a in store.pull(ids) if a.edges))[:3]


def ranking(search: Search, revision: int, k: int) -> Ranking:
    if not search.layers:
        entities = _entities(search) if search.flows else []
        return Ranking(
            revision=revision, spread=0, answerable=False, entities=entities, paths=[], cuts=[]
        )
    paths = all_paths(search.flows)
    best = best_paths(search.flows, paths.probabilities, k)
    hubs = {b.node: b.cut for layer in search.layers for b in layer.blocks if b.cut}
    return Ranking(
        revision=revision,
        spread=paths.spread,
        answerable=paths.answerability * (1 - search.stranded) >= ANSWERABLE
        and not search.withdrawn,
        entities=_entities(search),
        paths=[ranked_path(search, rank, path) for rank, path in enumerate(best, 1)],
        cuts=[Cut(id=format_id(hub.id), name=hub.name, left_out=cut) for hub, cut in hubs.items()],
    )


def _entities(search: Search) -> list[LinkedEntity]:
    attention = search.flows[0].log_attention.exp().tolist()
    entities = [
        LinkedEntity(
            id=format_id(start.node.id),
            name=start.node.name,
            turn=mention.turn if (mention := start.mention) else None,
            span=mention.span if mention else None,
            attention=share,
        )
        for start, share in zip(search.starts, attention, strict=True)
    ]
    return sorted(entities, key=lambda entity: -entity.attention)


def named(node: Node) -> Named:
    return Named(id=format_id(node.id), name=node.name)


def ranked_path(search: Search, rank: int, path: Decoded) -> Path:
    arrivals = path.arrivals[1:]
    route = search.layers[len(arrivals) - 1].route(arrivals[-1])
    steps = [
        Step(
            fact=format_id(edge.fact),
            from_=named(node),
            relation=edge.relation,
            reverse=edge.reverse,
            to=named(edge.target),
            out_flow=exp(search.flows[depth + 1].log_attention[arrival]),
            in_flow=float(search.in_flows[depth][arrival, 0].mean()),
            source=edge.source,
            weight=edge.weight,
        )
        for depth, (node, edge, arrival) in enumerate(
            zip(route.nodes, route.edges, arrivals, strict=False)
        )
    ]
    text = route_sentence(route, search.scene.wordings)
    return Path(rank=rank, probability=path.probability, text=text, steps=steps)
