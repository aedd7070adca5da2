"""Neo4j, over Bolt. Only labels and types that start with AttnIO are read or written."""

import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import ConfigurationError, DriverError, Neo4jError, TransientError

from graph_store import cypher
from graph_store.database import Batch, Head, Notice, Row, Writer
from graph_store.errors import ConflictError, InvalidInputError, UnavailableError
from graph_store.tables import ALIASES, ENTITIES, FACTS, NOTES, TABLES, Table

CONNECT_SECONDS = 2.5
_ROWS_AT_ONCE = 10_000

_QUERIES = {
    name: f"COLLECT {{ {query.match} RETURN [{query.columns}] {query.order} }}"
    for name, query in cypher.queries(
        cypher.Dialect(
            around="UNWIND $ids AS wanted MATCH (a:AttnIOEntity {id: wanted})-[f:ATTNIO_FACT]-(b)",
            facts="()-[f:ATTNIO_FACT]->()",
            fact="()-[f:ATTNIO_FACT {id: wanted}]->()",
            head="startNode(f).id",
            tail="endNode(f).id",
            best_entries=f"split(entries, ' ')[..{cypher.MATCHES}]",
            entry_id="toInteger(split(entry, ':')[0])",
        )
    ).items()
}
_KEYS = {
    ENTITIES.label: ENTITIES.key,
    ALIASES.label: ALIASES.key,
    NOTES.label: NOTES.key,
    "AttnIONotice": "revision",
    "AttnIOStore": "id",
    "AttnIOLock": "id",
}
_SCHEMA = [
    *(
        f"CREATE CONSTRAINT {label} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{key} IS UNIQUE"
        for label, key in _KEYS.items()
    ),
    "CREATE INDEX AttnIOFact IF NOT EXISTS FOR ()-[f:ATTNIO_FACT]-() ON (f.id)",
    "CALL db.awaitIndex('AttnIOFact')",
    "MERGE (:AttnIOLock {id: 0})",
    "MERGE (s:AttnIOStore {id: 0}) ON CREATE SET s.head = $head",
]
_TAKE_TURN = "MERGE (l:AttnIOLock {id: 0}) SET l.held = true"
_SET_WRITER = "MATCH (s:AttnIOStore {id: 0}) SET s.writer = $token"
# The SET locks the node, so the writer can't change before this transaction ends.
_GET_WRITER = "MATCH (s:AttnIOStore {id: 0}) SET s.written = timestamp() RETURN s.writer"
_EACH_ROW = "UNWIND range(0, $count - 1) AS i"

_Statement = tuple[str, dict[str, Any]]


def _pattern(table: Table, properties: str = "") -> str:
    if table is FACTS:
        return f"()-[n:ATTNIO_FACT {properties}]->()"
    return f"(n:{table.label} {properties})"


def _insertion(table: Table) -> str:
    columns = [name for name in table.schema.names if name not in ("head", "tail")]
    properties = ", ".join(["since: $revision + 1", *(f"{name}: ${name}[i]" for name in columns)])
    if table is not FACTS:
        return f"{_EACH_ROW} CREATE (:{table.label} {{{properties}}})"
    return (
        f"{_EACH_ROW} MATCH (h:AttnIOEntity {{id: $head[i]}}) "
        f"MATCH (t:AttnIOEntity {{id: $tail[i]}}) CREATE (h)-[:ATTNIO_FACT {{{properties}}}]->(t)"
    )


def _statements(batch: Batch, revision: int) -> list[_Statement]:
    table, rows, stored = batch
    match = f"{_EACH_ROW} MATCH {_pattern(table, f'{{{table.key}: ${table.key}[i]}}')}"
    texts = cypher.updates(table, match, "${}[i]") if stored else [_insertion(table)]
    parameters = {**rows.to_pydict(), "count": len(rows), "revision": revision - 1}
    return [(text, parameters) for text in texts]


class _Turn:
    """A writer whose every transaction first checks that no other has taken over."""

    def __init__(self, session: neo4j.Session) -> None:
        self._session = session
        self._token = secrets.token_hex(8)
        session.run(_SET_WRITER, token=self._token).consume()

    def write(self, batch: Batch, revision: int) -> None:
        for first in range(0, len(batch.rows), _ROWS_AT_ONCE):
            part = batch._replace(rows=batch.rows.slice(first, _ROWS_AT_ONCE))
            self._transact(*_statements(part, revision))

    def sweep(self, revision: int) -> None:
        for table in TABLES.values():
            for text in cypher.sweeps(_pattern(table)):
                while self._transact((text, {"revision": revision}))[0][0] == cypher.SWEEP_ROWS:
                    pass

    def commit(
        self, head: Head, notice: Notice | None = None, batches: Sequence[Batch] = ()
    ) -> None:
        statements = [each for batch in batches for each in _statements(batch, head.revision)]
        statements += cypher.publishing(head, notice)
        self._transact(*statements)

    def _transact(self, *statements: _Statement) -> list[list[Any]]:
        """The rows of the last statement."""
        with self._session.begin_transaction() as transaction:
            if transaction.run(_GET_WRITER).value() != [self._token]:
                raise ConflictError(
                    "This write lost its connection to Neo4j, and another took over. "
                    "Nothing was changed. Run it again."
                )
            return [transaction.run(*statement).values() for statement in statements][-1]


class Neo4jDatabase:
    """Connects on first use, so that a service can start before its database does."""

    def __init__(self, url: str, username: str | None, password: str | None) -> None:
        try:
            parts = urlsplit(url)
            if not parts.scheme.startswith(("bolt", "neo4j")) or parts.port == 0:
                raise ValueError  # As `parts.port` does for one that is no number.
            self._where = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
            self._driver = neo4j.GraphDatabase.driver(
                url,
                auth=(username or "neo4j", password) if password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=CONNECT_SECONDS,
                liveness_check_timeout=1.0,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError):
            # Not chained, since the driver's message repeats the URL, which may hold a password.
            raise InvalidInputError(
                "The database's URL must look like bolt://HOST:7687 or neo4j://HOST:7687. "
                "Give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None

    def head(self) -> Head:
        with self._session() as session:
            stored = session.run(cypher.GET_HEAD).value() or _create_schema(session)
        return Head.decode(stored[0], self._where)

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        text = "RETURN " + ", ".join(f"{_QUERIES[name]} AS {name}" for name in queries)
        with self._session() as session:
            return list(session.run(text, dict(parameters)).single(strict=True))

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        self.head()
        # An open transaction is the lock, so Neo4j frees it as soon as a writer dies.
        with self._session() as holder:
            holder.begin_transaction(timeout=0).run(_TAKE_TURN).consume()
            with self._session() as session:
                yield _Turn(session)

    def shared(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session() as session:
                yield session
        except (Neo4jError, DriverError) as error:
            raise UnavailableError(f"Neo4j at {self._where} {_advice(error)}") from error


def _advice(error: Neo4jError | DriverError) -> str:
    if not isinstance(error, Neo4jError):
        return "can't be reached. Start it, or correct --db or ATTNIO_DB."
    if ".Security." in (error.code or ""):
        return "refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
    return f"failed: {error.message} Check its log, and try again."


def _create_schema(session: neo4j.Session, attempts: int = 10) -> list[Any]:
    try:
        for text in _SCHEMA:
            session.run(text, head=Head().encode()).consume()
    except Neo4jError as error:
        # Workers that start together deadlock, or find the rule made after they looked for it.
        raced = isinstance(error, TransientError) or "AlreadyExists" in (error.code or "")
        if not raced or attempts == 1:
            raise
        time.sleep(0.2)
        return _create_schema(session, attempts - 1)
    return session.run(cypher.GET_HEAD).value()
