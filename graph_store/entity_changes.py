"""What a load does to entities: their names, labels, degrees and samples."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from graph_store.alias_changes import KEYED, write_aliases
from graph_store.columns import StoredEntity, decode_labels, encode_labels
from graph_store.database import Row
from graph_store.draft import Draft
from graph_store.keying import Revised, keyed
from graph_store.profiles import Description, Profiles
from graph_store.records import SAMPLE
from graph_store.scratch import BATCH_ROWS, Scratch, batched
from graph_store.staging import write_table
from graph_store.tables import ENTITIES

_KNOWN = ", ".join(f"known.{column}" for column in StoredEntity._fields)
_DESCRIBED = ("name", "labels", "curation")

_TERMS = """
    SELECT id, known.name, known.labels, known.curation, terms.namespace, terms.language,
        terms.name, terms.labels
    FROM terms LEFT JOIN known USING (id) ORDER BY id, place
"""
_TOUCHED = """
    CREATE TABLE touched AS
    SELECT id FROM described UNION SELECT head FROM changed UNION SELECT tail FROM changed
"""
_EDGES = """
    CREATE VIEW edges AS
    SELECT entity, fact, relation, reverse, target, weight, asserted
    FROM links SEMI JOIN touched ON entity = touched.id ANTI JOIN changed ON fact = changed.id
    UNION ALL SELECT head, id, relation, false, tail, weight, asserted FROM changed
    UNION ALL SELECT tail, id, relation, true, head, weight, asserted FROM changed
    WHERE head <> tail
"""
# Ends of retracted facts, which stay in the graph so that those can be found and restored.
_HELD = "CREATE TABLE held AS SELECT DISTINCT entity FROM edges WHERE asserted AND weight IS NULL"
# One row for each relation and direction of an entity, after the load.
_GROUPS = """
    CREATE TABLE groups AS
    SELECT entity, relation, reverse, count(*) AS size, arg_min(target, (-weight, fact)) AS target
    FROM edges WHERE weight IS NOT NULL GROUP BY ALL
"""
_LINKS = ", ".join(f"max(link) FILTER (place = {place + 1})" for place in range(SAMPLE))
_SAMPLES = f"""
    CREATE TABLE samples AS
    WITH ranked AS (
        SELECT *, sum(size) OVER (PARTITION BY entity) AS total,
            row_number() OVER (PARTITION BY entity ORDER BY size DESC, relation, reverse) AS place
        FROM groups QUALIFY place <= {SAMPLE}
    ), named AS (
        SELECT entity, place, total,
            json_array(relation, reverse, coalesce(described.name, known.name, target_name))::TEXT
            AS link
        FROM ranked LEFT JOIN described ON target = described.id
        LEFT JOIN known ON target = known.id
        LEFT JOIN (SELECT DISTINCT target, target_name FROM links) USING (target)
    )
    SELECT entity, max(total)::BIGINT AS degree, '[' || concat_ws(',', {_LINKS}) || ']' AS sample
    FROM named GROUP BY entity
"""
_ENTITIES = f"""
    SELECT touched.id, coalesce(known.namespace, described.namespace),
        coalesce(known.language, described.language), coalesce(described.name, known.name),
        coalesce(samples.degree, 0), samples.sample, coalesce(described.labels, known.labels),
        coalesce(described.curation, known.curation), {_KNOWN},
        touched.id IN (SELECT entity FROM held)
    FROM touched LEFT JOIN known ON touched.id = known.id
    LEFT JOIN described ON touched.id = described.id LEFT JOIN samples ON touched.id = entity
    ORDER BY touched.id
"""


def write_entities(scratch: Scratch, draft: Draft) -> int:
    """Write the entities that differ, and their alias keys. Gives the change in their number."""
    scratch.create("described", ENTITIES.fixed | dict.fromkeys(_DESCRIBED, "string"))
    profiles = Profiles(draft.base)
    scratch.append("described", _described(scratch, profiles))
    for sql in (_TOUCHED, _EDGES, _HELD, _GROUPS, _SAMPLES):
        scratch.run(sql)
    scratch.create("keyed", KEYED)
    scratch.create("revised", ENTITIES.fixed | ENTITIES.versioned | {"stored": "bool"})
    gained = 0
    for batch in batched(_revised(scratch, profiles), BATCH_ROWS):
        scratch.append("keyed", keyed(batch, draft))
        scratch.append("revised", ((*new, old is not None) for old, new in batch if new != old))
        gained += sum(bool(new.name) - bool(old and old.name) for old, new in batch)
    write_table(scratch, draft, "revised", ENTITIES)
    write_aliases(scratch, draft)
    return gained


def _described(scratch: Scratch, profiles: Profiles) -> Iterator[Row]:
    """The entities that the load names anew or labels further."""
    curated: dict[int, list[Description]] = {}
    for entity, group in groupby(scratch.rows(_TERMS), itemgetter(0)):
        terms = list(group)
        _, old_name, old_labels, curation, namespace, language, first_name, _ = terms[0]
        if len(terms) == 1 and not (old_name or curation or terms[0][-1]):  # Most are so.
            yield entity, namespace, language, first_name, None, None
            continue
        given = [Description(name, *decode_labels(labels)) for *_, name, labels in terms]
        if curation:
            curated[entity] = given
            continue
        old = Description(old_name or first_name, *decode_labels(old_labels))
        name, aliases, types = old.with_more(given)
        if (name, labels := encode_labels(aliases, types)) != (old_name, old_labels):
            yield entity, namespace, language, name, labels, None
    yield from _curated(curated, profiles)


def _curated(given: dict[int, list[Description]], profiles: Profiles) -> Iterator[Row]:
    """What a source says goes under the curators' edits, and on to where an entity was merged."""
    profiles.fetch(given)
    for entity, descriptions in given.items():
        profiles.update(entity, given=profiles[entity].given.with_more(descriptions))
    for entity in {*given, *map(profiles.survivor, given)}:
        name, aliases, types = profiles.description(entity)
        yield entity, None, None, name, encode_labels(aliases, types), profiles[entity].encode()


def _revised(scratch: Scratch, profiles: Profiles) -> Iterator[Revised]:
    width = len(StoredEntity._fields)
    for *row, held in scratch.rows(_ENTITIES):
        new = StoredEntity._make(row[:width])
        old = None if row[width] is None else StoredEntity._make(row[width:])
        if not (new.degree or (new.curation and profiles.exists(new.id, held))):
            new = StoredEntity(new.id, new.namespace, new.language, curation=new.curation)
        yield old, new
