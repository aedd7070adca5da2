"""What a load does to entities: their names, degrees and samples, and the alias table."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from graph_store.aliases import Kind, alias_keys
from graph_store.columns import (
    Entry,
    StoredEntity,
    decode_labels,
    encode,
    encode_entries,
    encode_labels,
    storable,
)
from graph_store.database import Row
from graph_store.draft import Draft
from graph_store.records import SAMPLE
from graph_store.scratch import BATCH_ROWS, Scratch, batched, to_arrow
from graph_store.tables import ALIASES, ENTITIES, Table

_KNOWN = ", ".join(f"known.{column}" for column in StoredEntity._fields)

_TERMS = """
    SELECT id, known.name, known.labels, terms.namespace, terms.language, terms.name, terms.labels
    FROM terms LEFT JOIN known USING (id) ORDER BY id, place
"""
_TOUCHED = """
    CREATE TABLE touched AS
    SELECT id FROM described UNION SELECT head FROM changed UNION SELECT tail FROM changed
"""
# One row for each relation and direction of an entity, after the load.
_GROUPS = """
    CREATE TABLE groups AS
    SELECT entity, relation, reverse, count(*) AS size, arg_min(target, (-weight, fact)) AS target
    FROM (
        SELECT entity, fact, relation, reverse, target, weight
        FROM links SEMI JOIN touched ON entity = touched.id ANTI JOIN changed ON fact = changed.id
        UNION ALL SELECT head, id, relation, false, tail, weight FROM changed
        UNION ALL SELECT tail, id, relation, true, head, weight FROM changed WHERE head <> tail
    ) WHERE weight IS NOT NULL GROUP BY ALL
"""
_SAMPLES = f"""
    CREATE TABLE samples AS
    WITH ranked AS (
        SELECT *, (sum(size) OVER (PARTITION BY entity))::BIGINT AS total,
            row_number() OVER (PARTITION BY entity ORDER BY size DESC, relation, reverse) AS place
        FROM groups QUALIFY place <= {SAMPLE}
    )
    SELECT entity, place, total, relation, reverse,
        coalesce(described.name, stored.target_name) AS target_name
    FROM ranked LEFT JOIN described ON target = described.id
    LEFT JOIN (SELECT DISTINCT target, target_name FROM links) stored USING (target)
"""
_ENTITIES = f"""
    SELECT touched.id, total, relation, reverse, target_name,
        described.namespace, described.language, described.name, described.labels, {_KNOWN}
    FROM touched LEFT JOIN known ON touched.id = known.id
    LEFT JOIN described ON touched.id = described.id LEFT JOIN samples ON touched.id = entity
    ORDER BY touched.id, place
"""


def write_entities(scratch: Scratch, draft: Draft) -> int:
    """Write the entities that differ, and their alias keys. Gives the change in their number."""
    scratch.create("described", ENTITIES.fixed | {"name": "string", "labels": "string"})
    scratch.append("described", _described(scratch))
    for sql in (_TOUCHED, _GROUPS, _SAMPLES):
        scratch.run(sql)
    scratch.create("keyed", {"key": "string", "id": "int64", "kind": "int8", "degree": "int64"})
    gained = 0
    for batch in batched(_revised(scratch), BATCH_ROWS):
        scratch.append("keyed", _keyed(batch, draft))
        _put(draft, ENTITIES, [(new, old is not None) for old, new in batch if new != old])
        gained += sum(bool(new.name) - bool(old and old.name) for old, new in batch)
    _write_aliases(scratch, draft)
    return gained


def _described(scratch: Scratch) -> Iterator[Row]:
    """The entities that the load names anew or labels further. A later name becomes an alias."""
    for entity, group in groupby(scratch.rows(_TERMS), itemgetter(0)):
        terms = list(group)
        _, old_name, old_labels, namespace, language, first_name, _ = terms[0]
        name = old_name or first_name
        aliases, types = map(list, decode_labels(old_labels))
        for *_, spelling, labels in terms:
            more_aliases, more_types = decode_labels(labels)
            aliases += [alias for alias in (spelling, *more_aliases) if alias != name]
            types += more_types
        labels = encode_labels(dict.fromkeys(aliases), dict.fromkeys(types))
        if (name, labels) != (old_name, old_labels):
            yield entity, namespace, language, name, labels


def _revised(scratch: Scratch) -> Iterator[tuple[StoredEntity | None, StoredEntity]]:
    """Each touched entity's row, before and after."""
    for entity, group in groupby(scratch.rows(_ENTITIES), itemgetter(0)):
        rows = list(group)
        degree, (namespace, language, name, labels), known = rows[0][1], rows[0][5:9], rows[0][9:]
        old = None if known[0] is None else StoredEntity._make(known)
        base = old or StoredEntity(entity, namespace, language)
        if name is None:
            name, labels = base.name, base.labels
        if degree or (base.curation and base.name):
            sample = encode([row[2:5] for row in rows]) if degree else None
            yield old, StoredEntity(*base[:3], name, degree or 0, sample, labels, base.curation)
        else:
            yield old, StoredEntity(*base[:3], curation=base.curation)


def _keys(entity: StoredEntity | None) -> dict[str, Kind]:
    if entity is None or entity.name is None:
        return {}
    keys = alias_keys(entity.name, decode_labels(entity.labels)[0])
    return {key: kind for key, kind in keys.items() if storable(key)}


def _keyed(
    revised: Iterable[tuple[StoredEntity | None, StoredEntity]], draft: Draft
) -> Iterator[Row]:
    """The alias entries to set, and with no kind, those to remove."""
    for old, new in revised:
        before, after = _keys(old), _keys(new)
        keys = before | after
        draft.touch(new.id, keys)
        if old is None or before != after or old.degree != new.degree:
            yield from ((key, new.id, after.get(key), new.degree) for key in keys)


def _write_aliases(scratch: Scratch, draft: Draft) -> None:
    groups = groupby(scratch.rows("SELECT * FROM keyed ORDER BY key"), itemgetter(0))
    for batch in batched(((key, list(group)) for key, group in groups), BATCH_ROWS):
        stored = draft.base.entries([key for key, _ in batch])
        _put(
            draft,
            ALIASES,
            [(_alias_row(key, stored.get(key, []), edits), key in stored) for key, edits in batch],
        )


def _alias_row(key: str, stored: list[Entry], edits: list[Row]) -> Row:
    entries = {entry.entity: entry for entry in stored}
    for _, entity, kind, degree in edits:
        if kind is None:
            entries.pop(entity, None)
        else:
            entries[entity] = Entry(kind, -degree, entity)
    popularity = max((-entry.negated_degree for entry in entries.values()), default=None)
    return key, encode_entries(entries.values()), popularity


def _put(draft: Draft, table: Table, rows: list[tuple[Row, bool]]) -> None:
    """Write rows, each given with whether it is stored already."""
    for stored in (True, False):
        if chosen := [row for row, known in rows if known == stored]:
            draft.put(table, to_arrow(chosen, table.schema), stored=stored)
