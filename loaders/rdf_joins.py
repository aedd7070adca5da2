"""RDF's statements, joined on disk into facts whose ends have their names, aliases and types.

DuckDB spills sorts and joins, but not aggregates of text, so those are done on a sorted stream.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from graph_store.scratch import Scratch
from loaders.exported import FACT_URN, RDF, WEIGHT_URN
from loaders.rdf_names import described, local_name
from loaders.terms import STAGED, staged

STATEMENTS = {
    "place": "int64",
    "subject": "string",
    "predicate": "string",
    "role": "string",
    "object": "string",
    "language": "string",  # Null unless the object is a literal.
    "rank": "int32",  # Of a label. The lowest is the name.
}

_WEIGHTS = f"""
    CREATE TABLE reified AS SELECT subject AS fact, predicate AS part, object AS value
    FROM statements WHERE starts_with(subject, '{FACT_URN}');
    DELETE FROM statements WHERE starts_with(subject, '{FACT_URN}');
    CREATE TABLE weights AS
    SELECT s.value AS subject, p.value AS predicate, o.value AS object, w.value AS weight
    FROM reified s JOIN reified p USING (fact) JOIN reified o USING (fact)
    JOIN reified w USING (fact)
    WHERE s.part = '{RDF}subject' AND p.part = '{RDF}predicate' AND o.part = '{RDF}object'
        AND w.part = '{WEIGHT_URN}'
"""
# A list is no entity: what points to it points to each of its members.
_LISTS = f"""
    CREATE TABLE cells AS SELECT * FROM statements WHERE role IN ('first', 'rest');
    DELETE FROM statements WHERE role IN ('first', 'rest') OR object = '{RDF}nil';
    INSERT INTO statements
    WITH RECURSIVE reached AS (
        SELECT place, subject, predicate, object, language, false AS member FROM statements
        WHERE role = 'fact' AND language IS NULL AND object IN (SELECT subject FROM cells)
        UNION
        SELECT reached.place, reached.subject, reached.predicate, cells.object, cells.language,
            cells.role = 'first'
        FROM reached JOIN cells ON cells.subject = reached.object AND reached.language IS NULL
    )
    SELECT place, subject, predicate, 'fact', object, language, NULL FROM reached WHERE member;
    DELETE FROM statements
    WHERE role = 'fact' AND language IS NULL AND object IN (SELECT subject FROM cells)
"""
# A blank node's label means nothing outside one reading of one file. So its key is a hash of what
# is said around it, which outlasts loading the file again, and edits elsewhere in it.
_AROUND = """
    CREATE TABLE around AS
    SELECT subject AS node, place, '>' || predicate AS said, object AS other
    FROM statements WHERE starts_with(subject, '_:')
    UNION ALL SELECT object, place, '<' || predicate, subject
    FROM statements WHERE starts_with(object, '_:') AND language IS NULL;
    CREATE TABLE blanks AS SELECT node, min(place) AS place, '' AS key FROM around GROUP BY node
"""
_REHASH = """
    CREATE OR REPLACE TABLE blanks AS
    SELECT around.node, min(around.place) AS place,
        md5(sum(md5_number_lower(said || ' ' || coalesce(key, other)))::TEXT) AS key
    FROM around LEFT JOIN blanks ON other = blanks.node GROUP BY around.node
"""
_REACH = 3
_VOCABULARY = """
    SELECT node, arg_min(object, (rank, place)) FROM (
        SELECT predicate AS node FROM statements WHERE role = 'fact'
        UNION SELECT object FROM statements WHERE role = 'type'
    ) LEFT JOIN (FROM statements WHERE role = 'label') ON node = subject GROUP BY node
"""
_SAID = """
    CREATE TABLE said AS
    SELECT subject AS node, role, object AS value, rank, place FROM statements
    WHERE role IN ('label', 'namespace', 'language');
    INSERT INTO said SELECT subject, role, name, rank, place
    FROM statements JOIN vocabulary ON object = node WHERE role = 'type';
    INSERT INTO said SELECT object, 'relation', name, rank, place
    FROM statements JOIN vocabulary ON predicate = node
    WHERE role = 'fact' AND language IS NULL AND starts_with(object, '_:');
    INSERT INTO said (node, role, value)
    SELECT node, 'key', '_:' || key || ':' || row_number() OVER (PARTITION BY key ORDER BY place)
    FROM blanks;
    INSERT INTO said (node, role) SELECT node, 'vocabulary' FROM vocabulary;
    INSERT INTO said (node, role) SELECT node, 'end' FROM (
        SELECT subject AS node FROM statements WHERE role = 'fact'
        UNION SELECT object FROM statements WHERE role = 'fact' AND language IS NULL
    )
"""
_FACTS = """
    CREATE TABLE facts AS SELECT subject, name AS relation, object, language, weight
    FROM statements LEFT JOIN weights USING (subject, predicate, object)
    JOIN vocabulary ON predicate = node WHERE role = 'fact';
    CREATE OR REPLACE TABLE facts AS
    SELECT entities.* EXCLUDE (node), relation, object, facts.language AS tag, weight
    FROM facts JOIN entities ON subject = node
"""
_ENDS = f"""
    SELECT [{", ".join(f"facts.{column}" for column in STAGED)}], relation, CASE WHEN tag IS NULL
        THEN [{", ".join(f"entities.{column}" for column in STAGED)}]
        ELSE [object, object, NULL, tag, NULL]
    END, weight FROM facts LEFT JOIN entities ON object = node
"""


def joined(scratch: Scratch, skipped: Counter[str]) -> Iterator[Any]:
    """The facts in `statements`: a staged head, the relation, a staged tail, and any weight."""
    for sql in (_WEIGHTS, _LISTS, _AROUND, *[_REHASH] * _REACH):
        scratch.run(sql)
    scratch.create("vocabulary", {"node": "string", "name": "string"})
    scratch.append("vocabulary", _vocabulary(scratch))
    scratch.run(_SAID)
    scratch.create("entities", {"node": "string", **STAGED})
    scratch.append("entities", _entities(scratch, skipped))
    scratch.run(_FACTS)
    return scratch.rows(_ENDS)


def _vocabulary(scratch: Scratch) -> Iterator[tuple[str, str]]:
    """The names of predicates and classes. A blank class with no label has none."""
    for node, label in scratch.rows(_VOCABULARY):
        if label or not node.startswith("_:"):
            yield node, label or local_name(node)


def _entities(scratch: Scratch, skipped: Counter[str]) -> Iterator[tuple[Any, ...]]:
    rows = scratch.rows("SELECT node, role, value FROM said ORDER BY node, rank, place")
    for node, group in groupby(rows, itemgetter(0)):
        said = defaultdict(list)
        for _, role, value in group:
            said[role].append(value)
        if "end" in said:
            yield node, *staged(described(node, said))
        elif "vocabulary" not in said:
            skipped["entity with no fact"] += 1
