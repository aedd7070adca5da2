"""The graph's shape: its components, hubs, orphans and relations."""

from typing import TYPE_CHECKING, Any

from pydantic import Field

from attnio.schema import Message, Named
from graph_store.ids import format_id
from graph_store.store import Store

if TYPE_CHECKING:
    from graph_store.scratch import Scratch

MAX_LISTED = 10_000

# Best connected first, so that a component's lowest place is its hub.
_RANKED = """
    CREATE TABLE ranked AS
    SELECT id, name, coalesce(degree, 0) AS degree,
        (row_number() OVER (ORDER BY degree DESC NULLS LAST, name, id) - 1)::INTEGER AS place
    FROM entities LEFT JOIN (
        SELECT id, count(*) AS degree FROM (
            SELECT head AS id FROM facts UNION ALL SELECT tail FROM facts WHERE head <> tail
        ) GROUP BY id
    ) USING (id)
"""
_TOTALS = """
    SELECT count(*), count(*) FILTER (degree = 0), count(*) FILTER (degree = 1),
        (SELECT count(*) FROM facts), (SELECT count(*) FROM facts WHERE head = tail),
        (SELECT count(DISTINCT relation) FROM facts)
    FROM ranked
"""
_LINKS = """
    SELECT head.place AS head, tail.place AS tail
    FROM facts JOIN ranked head ON facts.head = head.id JOIN ranked tail ON facts.tail = tail.id
"""
_RELATIONS = """
    SELECT relation, count(*) AS size, count(DISTINCT head), count(DISTINCT tail)
    FROM facts GROUP BY relation ORDER BY size DESC, relation
"""
_LINKS_AT_ONCE = 4_000_000


class ShapeOptions(Message):
    limit: int = Field(default=10, ge=1, le=MAX_LISTED, description="How long each list may be.")


class Hub(Named):
    facts: int


class Component(Message):
    entities: int
    hub: Hub = Field(description="Its best connected entity.")


class RelationShape(Message):
    name: str
    facts: int
    heads: int = Field(description="How many different entities it leaves.")
    tails: int = Field(description="How many different entities it reaches.")


class Shape(Message):
    revision: int
    entities: int
    facts: int
    self_loops: int
    leaves: int = Field(description="Entities with one fact.")
    component_count: int = Field(description="Groups that no path joins. An orphan is one.")
    orphan_count: int = Field(description="Entities with no fact.")
    relation_count: int
    components: list[Component] = Field(description="The largest.")
    hubs: list[Hub] = Field(description="The entities with most facts.")
    orphans: list[Named] = Field(description="The first, by name.")
    relations: list[RelationShape] = Field(description="The commonest.")


def shape(store: Store, options: ShapeOptions) -> Shape:
    from attnio.exporting.selection import copy_graph
    from graph_store.scratch import open_scratch

    with open_scratch() as scratch:
        with store.scan(still=True) as scan:
            copy_graph(scan, scratch)
        scratch.run(_RANKED)
        return _measured(scratch, scan.revision, options.limit)


def _measured(scratch: "Scratch", revision: int, limit: int) -> Shape:
    entities, orphans, leaves, facts, loops, relations = scratch.one(_TOTALS)
    count, sizes = _components(scratch, entities, limit)
    hubs = _entities(scratch, f"place IN ({', '.join(map(str, [-1, *sizes]))})", limit)
    return Shape(
        revision=revision,
        entities=entities,
        facts=facts,
        self_loops=loops,
        leaves=leaves,
        component_count=count,
        orphan_count=orphans,
        relation_count=relations,
        components=[Component(entities=size, hub=hubs[place]) for place, size in sizes.items()],
        hubs=list(_entities(scratch, "degree > 0", limit).values()),
        orphans=[
            Named(id=one.id, name=one.name)
            for one in _entities(scratch, "degree = 0", limit).values()
        ],
        relations=[
            RelationShape(name=name, facts=size, heads=heads, tails=tails)
            for name, size, heads, tails in scratch.rows(f"{_RELATIONS} LIMIT {limit}")
        ],
    )


def _entities(scratch: "Scratch", condition: str, limit: int) -> dict[int, Hub]:
    sql = f"SELECT place, id, name, degree FROM ranked WHERE {condition} ORDER BY place"
    return {
        place: Hub(id=format_id(entity), name=name, facts=degree)
        for place, entity, name, degree in scratch.rows(f"{sql} LIMIT {limit}")
    }


def _components(scratch: "Scratch", entities: int, limit: int) -> tuple[int, dict[int, int]]:
    """How many there are, and the sizes of the largest by the place of their hub."""
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # Each batch of links joins the components so far, so memory follows entities, not facts.
    labels: Any = np.arange(entities, dtype=np.int32)
    for links in scratch.tables(_LINKS, _LINKS_AT_ONCE):
        ends = labels[links["head"].to_numpy()], labels[links["tail"].to_numpy()]
        joined = coo_array((np.ones(len(links), bool), ends), shape=(entities, entities))
        labels = connected_components(joined, directed=False)[1][labels]
    _, hubs, sizes = np.unique(labels, return_index=True, return_counts=True)
    largest = np.lexsort((hubs, -sizes))[:limit]
    return len(sizes), dict(zip(hubs[largest].tolist(), sizes[largest].tolist(), strict=True))
