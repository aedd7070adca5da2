"""Copying to scratch a load's triples and the part of the graph they meet, and copying back."""

import math
from collections.abc import Iterable, Iterator

from graph_store.claims import asserted, standing
from graph_store.columns import encode, encode_labels, merged_into
from graph_store.database import Row
from graph_store.draft import Draft
from graph_store.errors import InvalidInputError
from graph_store.ids import entity_id
from graph_store.profiles import Profiles
from graph_store.records import Term, Triple
from graph_store.scratch import BATCH_ROWS, Scratch, batched
from graph_store.snapshot import Snapshot
from graph_store.tables import ENTITIES, Table

_REMEMBERED_TERMS = 300_000
_EDGES_AT_ONCE = 200_000
_WRITTEN_AT_ONCE = 400_000

_TABLES = {
    "given": {"head": "int64", "relation": "string", "tail": "int64", "weight": "double"},
    "terms": {"place": "int64", **ENTITIES.fixed, "name": "string", "labels": "string"},
    "claimed": {"head": "int64", "tail": "int64"},
    "known": ENTITIES.fixed | ENTITIES.versioned,
    "redirects": {"id": "int64", "survivor": "int64"},
    "links": {
        "entity": "int64",
        "fact": "int64",
        "relation": "string",
        "reverse": "bool",
        "claims": "string",
        "curation": "string",
        "target": "int64",
        "target_name": "string",
        "weight": "double",  # Null unless the fact is live.
        "asserted": "bool",
    },
}


def stage_triples(scratch: Scratch, triples: Iterable[Triple]) -> int:
    """Fill `given` and `terms`, and count the triples. This needs no turn to write."""
    for table, columns in _TABLES.items():
        scratch.create(table, columns)
    ids: dict[Term, int] = {}
    terms: list[Row] = []
    count = 0

    def identify(term: Term) -> int:
        if not term.name:
            raise _invalid(count, "an entity has no name")
        ids[term] = number = entity_id(term.namespace, term.language, term.key)
        labels = encode_labels(term.aliases, term.types)
        place = 2 * count + (term is not head)
        terms.append((place, number, term.namespace, term.language, term.name, labels))
        return number

    for batch in batched(triples, BATCH_ROWS):
        given = []
        for head, relation, tail, weight in batch:
            count += 1
            if not math.isfinite(weight):
                raise _invalid(count, f"the weight {weight} is not a finite number")
            given.append(
                (ids.get(head) or identify(head), relation, ids.get(tail) or identify(tail), weight)
            )
        scratch.append("given", given)
        scratch.append("terms", terms)
        terms.clear()
        if len(ids) > _REMEMBERED_TERMS:
            ids.clear()
    return count


def _invalid(number: int, problem: str) -> InvalidInputError:
    return InvalidInputError(f"Triple {number}: {problem}. Nothing was loaded.")


def stage_claimed(scratch: Scratch, base: Snapshot, source: str) -> None:
    """Fill `claimed` with the ends of the facts that the source asserts now."""
    # Ids are hashes, so equal ranges of them hold about equally many facts.
    parts = math.ceil(base.head.sources.get(source, 0) / _EDGES_AT_ONCE)
    claims = {"claim": encode(source) + ":", "moved_claim": encode(source + "\0")[:-1]}
    for part in range(parts):
        first, end = (2**63 * bound // parts for bound in (part, part + 1))
        scratch.append("claimed", base.rows("claimed", first=first, last=end - 1, **claims))


def stage_graph(scratch: Scratch, base: Snapshot) -> None:
    """Fill `known` and `links` with the stored entities that the load names, and their edges."""
    _stage_entities(
        scratch,
        base,
        "SELECT id FROM terms UNION SELECT head FROM claimed UNION SELECT tail FROM claimed",
    )
    _follow_redirects(scratch, base)
    for ids in _by_degree(scratch.rows("SELECT id, coalesce(degree, 0) FROM known")):
        # Keyed by entity and fact, since Ladybug walks a self-loop from both of its ends.
        rows = {(row[0], row[1]): row for row in base.rows("links", ids=ids)}
        scratch.append("links", map(_weighed, rows.values()))


def write_table(scratch: Scratch, draft: Draft, name: str, table: Table) -> None:
    """Put the rows of a scratch table, whose column `stored` tells updates from insertions."""
    columns = ", ".join(table.schema.names)
    for stored in (True, False):
        # In order of key, so that a batch of updates falls on neighbouring rows.
        sql = f"SELECT {columns} FROM {name} WHERE stored = {stored} ORDER BY {table.key}"
        for rows in scratch.tables(sql, _WRITTEN_AT_ONCE):
            draft.put(table, rows, stored=stored)


def _weighed(link: Row) -> Row:
    stands = standing(link[4], link[5])
    return (*link, stands.weight if stands else None, asserted(link[4], link[5]))


def _stage_entities(scratch: Scratch, base: Snapshot, sql: str) -> None:
    for batch in batched(scratch.rows(sql), BATCH_ROWS):
        rows = base.stored_entities([entity for (entity,) in batch])
        scratch.append("known", rows)
        merged = [row.id for row in rows if merged_into(row.curation) is not None]
        profiles = Profiles(base)
        profiles.fetch(merged)
        scratch.append("redirects", ((entity, profiles.survivor(entity)) for entity in merged))


def _follow_redirects(scratch: Scratch, base: Snapshot) -> None:
    """Make `placed`: the given triples where they now belong, with the ends that they came with."""
    _stage_entities(scratch, base, "SELECT survivor FROM redirects EXCEPT SELECT id FROM known")
    scratch.run(
        "CREATE VIEW placed AS SELECT coalesce(heads.survivor, head) AS head, relation, "
        "coalesce(tails.survivor, tail) AS tail, weight, "
        "CASE WHEN coalesce(heads.id, tails.id) IS NOT NULL THEN head || ' ' || tail END AS origin "
        "FROM given LEFT JOIN redirects heads ON head = heads.id "
        "LEFT JOIN redirects tails ON tail = tails.id"
    )


def _by_degree(entities: Iterable[Row]) -> Iterator[list[int]]:
    """Batches of entities with a bounded number of edges between them."""
    batch, edges = [], 0
    for entity, degree in entities:
        batch.append(entity)
        edges += degree + 1
        if edges >= _EDGES_AT_ONCE:
            yield batch
            batch, edges = [], 0
    if batch:
        yield batch
