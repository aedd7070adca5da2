"""The Cypher that both databases run. Names and relations reach it only as parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from graph_store.database import Head, Notice
from graph_store.tables import FACTS, TABLES, Table

NEVER = 2**62
"""The stamp of a slot that was swept."""
MATCHES = 8
"""How many entities a lookup gives for one key."""
SWEEP_ROWS = 100_000


@dataclass(frozen=True)
class Dialect:
    """The fragments that differ. `f` is always a fact."""

    around: str
    """Binds the entities `a` of `$ids`, their facts `f`, and each fact's other end `b`."""
    facts: str
    """A pattern for any fact."""
    fact: str
    """A pattern for the fact with the id `wanted`."""
    head: str
    tail: str
    best_entries: str
    """The first `MATCHES` words of `entries`."""
    entry_id: str
    """The number before the first colon of `entry`."""


@dataclass(frozen=True)
class Query:
    match: str
    columns: str
    order: str = ""


def _in_second(row: str) -> str:
    """Whether a reader at `$revision` sees the second slot."""
    newer = f"{row}.since_2 > {row}.since OR {row}.since > $revision"
    return f"({row}.since_2 IS NOT NULL AND {row}.since_2 <= $revision AND ({newer}))"


def _seen(row: str, *columns: str) -> str:
    """Versioned columns as they were at `$revision`: null if the row was not there yet."""
    return ", ".join(
        f"CASE WHEN {_in_second(row)} THEN {row}.{column}_2 "
        f"WHEN {row}.since <= $revision THEN {row}.{column} END"
        for column in columns
    )


def _chosen(row: str, *columns: str) -> str:
    """A cheaper `_seen` for a row that is known to be there, after `_choose`."""
    return ", ".join(
        f"CASE WHEN {row}_2 THEN {row}.{column}_2 ELSE {row}.{column} END" for column in columns
    )


def _choose(*rows: str) -> str:
    return ", ".join(f"{row}, {_in_second(row)} AS {row}_2" for row in rows)


def _node(row: str, read: Callable[..., str]) -> str:
    return f"{row}.id, {read(row, 'name')}, {row}.language, {read(row, 'degree', 'sample')}"


def queries(dialect: Dialect) -> dict[str, Query]:
    entities = "UNWIND $ids AS wanted MATCH (e:AttnIOEntity {id: wanted})"
    aliases = "UNWIND $keys AS wanted MATCH (k:AttnIOAlias {key: wanted})"
    fact = f"a.id, f.id, f.relation, {dialect.head} <> a.id"
    edge = f"{fact}, {_chosen('f', 'claims', 'curation')}"
    live = (
        f"{dialect.around} WITH a, {_choose('f', 'b')} "
        f"WHERE (f_2 OR f.since <= $revision) AND {_chosen('f', 'live')}"
    )
    fact_row = f"f.id, {dialect.head}, f.relation, {dialect.tail}, {_seen('f', *FACTS.versioned)}"
    by_fact = "ORDER BY f.id LIMIT $limit"
    note = f"n.key, {_seen('n', 'body')}"
    notes = (
        "MATCH (n:AttnIONote) WHERE n.key > $first AND n.key < $last "
        f"AND {_seen('n', 'body')} IS NOT NULL"
    )
    return {
        "nodes": Query(entities, _node("e", _seen)),
        "entities": Query(
            entities,
            "e.id, e.namespace, e.language, "
            + _seen("e", "name", "degree", "sample", "labels", "curation"),
        ),
        "entity_ids": Query(
            f"MATCH (e:AttnIOEntity) WHERE e.id > $after AND {_seen('e', 'name')} IS NOT NULL",
            "e.id",
            "ORDER BY e.id LIMIT $limit",
        ),
        "edges": Query(live, f"{edge}, {_node('b', _chosen)}"),
        "links": Query(
            dialect.around,
            f"{fact}, {_seen('f', 'claims', 'curation')}, b.id, {_seen('b', 'name')}",
        ),
        "any_edges": Query(
            dialect.around,
            f"{fact}, {_seen('f', 'claims', 'curation')}, "
            f"b.id, {_seen('b', 'name')}, b.language, {_seen('b', 'degree')}",
        ),
        "groups": Query(
            f"{dialect.around} WITH a.id AS entity, f.relation AS relation, "
            f"{dialect.head} <> a.id AS reverse, {_seen('f', 'claims')} AS claims, "
            f"{_seen('f', 'curation')} AS curation, collect(f.id) AS members",
            "entity, relation, reverse, claims, curation, members",
        ),
        "facts": Query(f"{live} AND f.id > $after", "f.id", by_fact),
        "retracted_facts": Query(
            f"{dialect.around} WITH f WHERE f.id > $after "
            f"AND {_seen('f', 'curation')} CONTAINS '\"retracted\":'",
            "f.id",
            by_fact,
        ),
        "stored_facts": Query(f"UNWIND $ids AS wanted MATCH {dialect.fact}", fact_row),
        "relations": Query(
            f"MATCH {dialect.facts} WHERE {_seen('f', 'live')} "
            "WITH f.relation AS relation, count(*) AS facts",
            "relation, facts",
        ),
        "claimed": Query(
            f"MATCH {dialect.facts} WHERE f.id >= $first AND f.id <= $last "
            f"WITH f, {_seen('f', 'claims')} AS claims "
            "WHERE claims CONTAINS $claim OR claims CONTAINS $moved_claim",
            f"{dialect.head}, {dialect.tail}",
        ),
        "aliases": Query(aliases, f"k.key, {_seen('k', 'entries')}"),
        "matches": Query(
            f"{aliases} WITH k.key AS found, {_seen('k', 'entries')} AS entries "
            f"WHERE entries IS NOT NULL UNWIND {dialect.best_entries} AS entry "
            f"WITH found, entry, {dialect.entry_id} AS number "
            "MATCH (e:AttnIOEntity {id: number})",
            f"found, entry, {_node('e', _seen)}",
        ),
        "completions": Query(
            "MATCH (k:AttnIOAlias) WHERE k.key STARTS WITH $prefix "
            f"WITH k, {_seen('k', 'popularity')} AS popularity WHERE popularity IS NOT NULL",
            f"k.key, {_seen('k', 'entries')}",
            "ORDER BY popularity DESC, k.key LIMIT $limit",
        ),
        "notices": Query(
            "UNWIND $revisions AS wanted MATCH (c:AttnIONotice {revision: wanted})",
            "c.revision, c.body",
        ),
        "notes": Query("UNWIND $keys AS wanted MATCH (n:AttnIONote {key: wanted})", note),
        "notes_forwards": Query(notes, note, "ORDER BY n.key LIMIT $limit"),
        "notes_backwards": Query(notes, note, "ORDER BY n.key DESC LIMIT $limit"),
        **{f"all_{table.label}": _every_row(table) for table in TABLES.values()},
        f"all_{FACTS.label}": Query(
            f"MATCH {dialect.facts} WHERE f.id > $after", fact_row, by_fact
        ),
    }


def _every_row(table: Table) -> Query:
    return Query(
        f"MATCH (n:{table.label}) WHERE n.{table.key} > $after",
        ", ".join([*(f"n.{column}" for column in table.fixed), _seen("n", *table.versioned)]),
        f"ORDER BY n.{table.key} LIMIT $limit",
    )


def updates(table: Table, match: str, value: str) -> list[str]:
    """Statements that fill the idle slot of each row `n`. `value` formats a column's new value."""

    def fill(slot: str) -> str:
        values = ", ".join(f"n.{name}{slot} = {value.format(name)}" for name in table.versioned)
        return f"SET n.since{slot} = $revision + 1, {values}"

    return [
        f"{match} WHERE {_in_second('n')} {fill('')}",
        f"{match} WHERE NOT {_in_second('n')} {fill('_2')}",
    ]


def sweeps(pattern: str) -> list[str]:
    """Statements to repeat until they count fewer than `SWEEP_ROWS` rows `n`."""
    return [
        f"MATCH {pattern} WHERE n.{since} > $revision AND n.{since} < {NEVER} "
        f"WITH n LIMIT {SWEEP_ROWS} SET n.{since} = {NEVER} RETURN count(*)"
        for since in ("since", "since_2")
    ]


def publishing(head: Head, notice: Notice | None) -> list[tuple[str, dict[str, Any]]]:
    statements = [("MATCH (s:AttnIOStore {id: 0}) SET s.head = $head", {"head": head.encode()})]
    if not notice:
        return statements
    record = {"revision": head.revision, "body": notice.encode()}
    return [*statements, ("CREATE (:AttnIONotice {revision: $revision, body: $body})", record)]


GET_HEAD = "MATCH (s:AttnIOStore {id: 0}) RETURN s.head"
