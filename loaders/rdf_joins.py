"""RDF's statements, joined on disk into facts whose ends have their names, aliases and types."""

from collections.abc import Callable

from graph_store.scratch import Scratch
from loaders.exported import FACT_URN, RDF, WEIGHT_URN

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
    CREATE TABLE weights AS
    SELECT any_value(object) FILTER (predicate = '{RDF}subject') AS subject,
        any_value(object) FILTER (predicate = '{RDF}predicate') AS predicate,
        any_value(object) FILTER (predicate = '{RDF}object') AS object,
        any_value(object) FILTER (predicate = '{WEIGHT_URN}') AS weight
    FROM statements WHERE starts_with(subject, '{FACT_URN}') GROUP BY statements.subject;
    DELETE FROM statements WHERE starts_with(subject, '{FACT_URN}')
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
_NAMES = """
    CREATE TABLE names AS
    SELECT subject AS node, arg_min(object, (rank, place)) AS name
    FROM statements WHERE role = 'label' GROUP BY subject
"""
_UNLABELLED = """
    SELECT node FROM (
        SELECT unnest([subject, predicate, CASE WHEN language IS NULL THEN object END]) AS node
        FROM statements WHERE role IN ('fact', 'type') EXCEPT SELECT node FROM names
    ) WHERE NOT starts_with(node, '_:')
"""
_VOCABULARY = """
    CREATE TABLE vocabulary AS
    SELECT node, coalesce(name, local) AS name FROM (
        SELECT predicate AS node FROM statements WHERE role = 'fact'
        UNION SELECT object FROM statements WHERE role = 'type'
    ) LEFT JOIN names USING (node) LEFT JOIN locals USING (node)
"""
_ENTITIES = """
    CREATE TABLE ends AS
    SELECT node, min(relation) AS relation FROM (
        SELECT subject AS node, NULL AS relation FROM statements WHERE role = 'fact'
        UNION ALL SELECT object, name FROM statements JOIN vocabulary ON predicate = node
        WHERE role = 'fact' AND language IS NULL
    ) GROUP BY node;
    CREATE TABLE described AS
    SELECT subject AS node,
        list_sort(list((rank, place, object)) FILTER (role = 'label')) AS labels,
        list_sort(list((place, name)) FILTER (role = 'type' AND name IS NOT NULL)) AS types,
        min(object) FILTER (role = 'namespace') AS namespace,
        min(object) FILTER (role = 'language') AS language
    FROM statements LEFT JOIN vocabulary ON object = node WHERE role <> 'fact' GROUP BY subject;
    CREATE TABLE entities AS
    SELECT node, {
        'name': CASE
            WHEN name IS NOT NULL THEN name
            WHEN key IS NOT NULL
                THEN 'unnamed ' || left(coalesce(types[1][2], relation, 'thing'), 99)
            ELSE coalesce(nullif(trim(replace(local, '_', ' ')), ''), local)
        END,
        'key': coalesce(key, node), 'namespace': namespace, 'language': language,
        'labels': [label[3] FOR label IN labels], 'types': [type[2] FOR type IN types]
    } AS term
    FROM ends LEFT JOIN names USING (node) LEFT JOIN locals USING (node)
    LEFT JOIN described USING (node) LEFT JOIN (
        SELECT node, '_:' || key || ':' || row_number() OVER (PARTITION BY key ORDER BY place)
        AS key FROM blanks
    ) USING (node)
"""
_ALONE = """
    SELECT count(*) FROM described ANTI JOIN ends USING (node) ANTI JOIN vocabulary USING (node)
"""

FACTS = """
    SELECT head.term, vocabulary.name, coalesce(tail.term, {
        'name': object, 'key': object, 'namespace': NULL, 'language': language,
        'labels': NULL, 'types': NULL
    }), weight
    FROM statements LEFT JOIN weights USING (subject, predicate, object)
    JOIN vocabulary ON predicate = vocabulary.node JOIN entities head ON subject = head.node
    LEFT JOIN entities tail ON (CASE WHEN language IS NULL THEN object END) = tail.node
    WHERE role = 'fact'
"""


def join(scratch: Scratch, local_name: Callable[[str], str]) -> int:
    """Make ready for `FACTS`. Gives how many of the things described are in no fact."""
    for sql in (_WEIGHTS, _LISTS, _AROUND, *[_REHASH] * _REACH, _NAMES):
        scratch.run(sql)
    scratch.create("locals", {"node": "string", "local": "string"})
    scratch.append("locals", ((node, local_name(node)) for (node,) in scratch.rows(_UNLABELLED)))
    scratch.run(_VOCABULARY)
    scratch.run(_ENTITIES)
    return int(scratch.one(_ALONE)[0])
