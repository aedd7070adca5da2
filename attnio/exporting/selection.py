"""The facts to export and their ends, copied to scratch so that writers wait only for that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import NamedTuple

import pyarrow as pa

from graph_store.errors import InvalidInputError, NotFoundError
from graph_store.records import Fact
from graph_store.scan import Scan
from graph_store.scratch import BATCH_ROWS, Scratch, batched, open_scratch
from graph_store.store import Store

_NAMES = pa.list_(pa.string())
_ENTITIES = {
    "id": "int64",
    **dict.fromkeys(("name", "namespace", "language"), "string"),
    **dict.fromkeys(("aliases", "types"), _NAMES),
}
_FACTS = {
    "id": "int64",
    "head": "int64",
    "relation": "string",
    "tail": "int64",
    "weight": "double",
}
_PAGE = 20_000
_FACTS_PER_QUERY = 1_000
"""A scan reads about this many facts in the time that asking for one entity's takes."""

_NEAR = "head IN (FROM reached) OR tail IN (FROM reached)"
_ENDS = "SELECT head FROM facts UNION SELECT tail FROM facts"


class Counts(NamedTuple):
    entities: int
    facts: int
    orphans: int
    revision: int


@contextmanager
def selected(
    store: Store, names: Sequence[str] | None, hops: int, most_facts: int | None
) -> Iterator[tuple[Scratch, Counts]]:
    """Gives the tables `entities` and `facts`, of one revision."""
    with open_scratch() as scratch:
        with store.scan(still=True) as scan:
            starts = {entity for name in names or () for entity in _named(store, name)}
            if not starts:
                _check_size(store.stats().facts, most_facts)
            if starts and (facts := _asked_for(store, starts, hops)) is not None:
                _copy_some(store, scratch, facts)
            else:
                copy_graph(scan, scratch)
        if starts:
            _keep_near(scratch, starts, hops)
        orphans = _drop_orphans(scratch, starts)
        entities, count = scratch.one("SELECT count(*), (SELECT count(*) FROM facts) FROM entities")
        _check_size(count, most_facts)
        yield scratch, Counts(entities, count, orphans, scan.revision)


def copy_graph(scan: Scan, scratch: Scratch) -> None:
    """Fill `entities` and `facts` with the whole graph."""
    _create(scratch)
    for table, columns, pages in (
        ("entities", _ENTITIES, scan.entities()),
        ("facts", _FACTS, scan.facts()),
    ):
        for page in pages:
            scratch.append(table, zip(*(page[name].to_pylist() for name in columns), strict=True))


def _create(scratch: Scratch) -> None:
    scratch.create("entities", _ENTITIES)
    scratch.create("facts", _FACTS)


def _named(store: Store, name: str) -> list[int]:
    if not (found := store.named(name)):
        raise NotFoundError(f"No entity is named {name!r:.80}. Search for its spelling or its id.")
    return [entity.id for entity in found]


def _check_size(facts: int, most: int | None) -> None:
    if most is not None and facts > most:
        raise InvalidInputError(
            f"This format takes at most {most:,} facts, and there are {facts:,}. "
            "Export a neighbourhood, or choose another format."
        )


def _asked_for(store: Store, starts: set[int], hops: int) -> list[Fact] | None:
    """The facts around `starts`, entity by entity. None once a scan would be quicker."""
    facts: dict[int, Fact] = {}
    asked: set[int] = set()
    budget = max(store.stats().facts // _FACTS_PER_QUERY, 20)
    for _ in range(hops):
        ends = {end for fact in facts.values() for end in (fact.head, fact.tail)}
        frontier = (starts | ends) - asked
        asked |= frontier
        if len(asked) > budget:
            return None
        facts |= {fact.id: fact for entity in frontier for fact in _facts_of(store, entity)}
    return list(facts.values())


def _facts_of(store: Store, entity: int) -> Iterator[Fact]:
    after = None
    while page := store.facts(entity, _PAGE, after):
        yield from page
        if len(page) < _PAGE:
            return
        after = page[-1].id


def _copy_some(store: Store, scratch: Scratch, facts: list[Fact]) -> None:
    _create(scratch)
    scratch.append("facts", map(attrgetter(*_FACTS), facts))
    for ends in batched(scratch.rows(_ENDS), BATCH_ROWS):
        entities = store.entities_with_ids([end for (end,) in ends])
        scratch.append("entities", map(attrgetter(*_ENTITIES), entities))


def _keep_near(scratch: Scratch, starts: set[int], hops: int) -> None:
    """Keep the facts that a walk of `hops` steps from a start can cross."""
    scratch.create("reached", {"id": "int64"})
    scratch.append("reached", zip(starts))
    for _ in range(hops - 1):
        scratch.run(
            "CREATE OR REPLACE TABLE reached AS "
            f"SELECT DISTINCT unnest([head, tail]) AS id FROM facts WHERE {_NEAR}"
        )
    scratch.run(f"DELETE FROM facts WHERE NOT ({_NEAR})")


def _drop_orphans(scratch: Scratch, starts: set[int]) -> int:
    """Keep only the ends of facts. Gives how many of the entities asked for are not among them."""
    (dropped,) = scratch.one(f"DELETE FROM entities WHERE id NOT IN ({_ENDS})")
    if not starts:
        return int(dropped)
    return len(starts.difference(entity for (entity,) in scratch.rows("SELECT id FROM entities")))
