"""The shortest ways between entities, in the whole graph and with no model."""

from collections.abc import Collection, Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple

from pydantic import Field

from attnio.browsing import FactInfo, fact_info, one_entity
from attnio.schema import MAX_K, Message, Name, Named
from graph_store.ids import format_id
from graph_store.records import Edge, Entity, Node, Sources
from graph_store.store import Store

MAX_APART = 4
MOST_EXPANDED = 300
"""Entities of one hop. Past this the search is no longer complete."""


class ConnectionQuery(Message):
    from_: Name = Field(alias="from", description="An id, or a name that only it has.")
    to: Name
    max_hops: int = Field(default=3, ge=1, le=MAX_APART)
    k: int = Field(default=10, ge=1, le=MAX_K)


class Connection(Message):
    entities: list[Named] = Field(description="In the order walked.")
    facts: list[FactInfo]


class Connections(Message):
    revision: int
    paths: list[Connection] = Field(description="The shortest, and those that avoid hubs, first.")
    complete: bool = Field(description="False if the search was cut short at hubs.")


class Way(NamedTuple):
    start: int
    edges: tuple[Edge, ...]


class _Side:
    """A breadth-first search from one end. Each layer gives an entity's predecessors."""

    def __init__(self, ends: Collection[int]) -> None:
        self.layers: list[dict[int, list[int]]] = [{end: [] for end in ends}]
        self.complete = True

    def grow(self, store: Store, sources: Sources) -> None:
        frontier = list(self.layers[-1])
        self.complete &= len(frontier) <= MOST_EXPANDED
        frontier = frontier[:MOST_EXPANDED]
        layer: dict[int, list[int]] = {}
        for entity, neighbours in zip(frontier, store.neighbours(frontier, sources), strict=True):
            for neighbour in neighbours:
                layer.setdefault(neighbour, []).append(entity)
        self.layers.append(layer)

    def trails(self, entity: int, depth: int) -> Iterator[tuple[int, ...]]:
        if not depth:
            yield (entity,)
        for before in self.layers[depth][entity]:
            yield from ((*trail, entity) for trail in self.trails(before, depth - 1))


def ways(
    store: Store,
    starts: Collection[int],
    ends: Collection[int],
    hops: int,
    limit: int,
    sources: Sources = None,
) -> tuple[list[Way], bool]:
    """Up to `limit` ways that visit no entity twice, and whether the search was complete."""
    near, far = _Side(starts), _Side(ends)
    found: list[Way] = []
    while len(found) < limit and len(near.layers) + len(far.layers) - 2 < hops:
        min(near, far, key=lambda side: len(side.layers[-1])).grow(store, sources)
        trails = list(islice(_meetings(near, far), 5 * limit))
        steps = {pair: None for trail in trails for pair in pairwise(trail)}
        edges = _edges_between(store, steps, sources)
        longer = [
            Way(trail[0], chosen)
            for trail in trails
            for chosen in islice(product(*(edges[pair] for pair in pairwise(trail))), limit)
        ]
        found += sorted(longer, key=lambda way: sum(e.target.degree for e in way.edges[:-1]))
    return found[:limit], near.complete and far.complete


def connections(store: Store, query: ConnectionQuery) -> Connections:
    def job() -> tuple[list[Connection], bool]:
        start, end = one_entity(store, query.from_), one_entity(store, query.to)
        found, complete = ways(store, [start.id], [end.id], query.max_hops, query.k)
        ids = {edge.fact for way in found for edge in way.edges}
        facts = {fact.id: fact_info(fact) for fact in store.facts_with_ids(ids)}
        return [
            Connection(
                entities=[_named(start), *(_named(edge.target) for edge in way.edges)],
                facts=[facts[edge.fact] for edge in way.edges],
            )
            for way in found
        ], complete

    (paths, complete), revision = store.read(job)
    return Connections(revision=revision, paths=paths, complete=complete)


def _named(entity: Entity | Node) -> Named:
    return Named(id=format_id(entity.id), name=entity.name)


def _meetings(near: _Side, far: _Side) -> Iterator[tuple[int, ...]]:
    for entity in sorted(near.layers[-1].keys() & far.layers[-1].keys()):
        for there in near.trails(entity, len(near.layers) - 1):
            for back in far.trails(entity, len(far.layers) - 1):
                if len(set(trail := there + back[-2::-1])) == len(trail):
                    yield trail


def _edges_between(
    store: Store, pairs: Collection[tuple[int, int]], sources: Sources
) -> dict[tuple[int, int], list[Edge]]:
    origins = list(dict.fromkeys(origin for origin, _ in pairs))
    found: dict[tuple[int, int], list[Edge]] = {pair: [] for pair in pairs}
    for origin, around in zip(origins, store.pull(origins, sources), strict=True):
        targets = {target for each, target in pairs if each == origin}
        for edge in (*around.edges, *store.cut_edges(origin, targets, sources)):
            if edge.target.id in targets:
                found[origin, edge.target.id].append(edge)
    return found
