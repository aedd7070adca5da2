"""Ladybug, in this process. `ownership.py` makes sure that no other has the file open."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import ladybug
import pyarrow as pa

from graph_store import cypher
from graph_store.database import Batch, Head, Notice, Row, Writer
from graph_store.errors import UnavailableError
from graph_store.tables import FACTS, TABLES, Table

BUFFER_POOL_BYTES = 768 << 20
MAX_FILE_BYTES = 256 << 30
_SCAN_FROM = 1_000
"""From this many entities, one scan of the edges beats a lookup for each."""

# Ladybug updates edges slowly and with unbounded memory, so an edge holds only its fact's id,
# and the fact's row is a node. The WITH turns the join into a lookup by key.
_EDGES = "-[r:ATTNIO_FACT]-(b:AttnIOEntity) WITH a, b, r.id AS x MATCH (f:AttnIOFact {id: x})"
_DIALECT = cypher.Dialect(
    around="UNWIND $ids AS wanted MATCH (a:AttnIOEntity {id: wanted})" + _EDGES,
    facts="(f:AttnIOFact)",
    fact="(f:AttnIOFact {id: wanted})",
    head="f.head",
    tail="f.tail",
    best_entries=f"list_slice(string_split(entries, ' '), 1, {cypher.MATCHES})",
    entry_id="CAST(split_part(entry, ':', 1) AS INT64)",
)


def _texts(dialect: cypher.Dialect) -> dict[str, str]:
    return {
        name: f"{query.match} RETURN {query.columns} {query.order}"
        for name, query in cypher.queries(dialect).items()
    }


_QUERIES = _texts(_DIALECT)
_QUERIES_OF_ONE = {
    name: text
    for name, text in _texts(
        replace(_DIALECT, around="MATCH (a:AttnIOEntity {id: $entity})" + _EDGES)
    ).items()
    if text != _QUERIES[name]
}


def _definition(table: Table) -> str:
    slot = {"since": "int64"} | table.versioned
    columns = table.fixed | slot | {f"{name}_2": kind for name, kind in slot.items()}
    listed = ", ".join(f"{name} {kind}" for name, kind in columns.items())
    return f"CREATE NODE TABLE IF NOT EXISTS {table.label}({listed}, PRIMARY KEY ({table.key}))"


_SCHEMA = [
    *map(_definition, TABLES.values()),
    "CREATE REL TABLE IF NOT EXISTS ATTNIO_FACT(FROM AttnIOEntity TO AttnIOEntity, id INT64)",
    "CREATE NODE TABLE IF NOT EXISTS AttnIONotice(revision INT64 PRIMARY KEY, body STRING)",
    "CREATE NODE TABLE IF NOT EXISTS AttnIOStore(id INT64 PRIMARY KEY, head STRING)",
]


_NEW_EDGE = (
    "MATCH (a:AttnIOEntity {id: $head}) WITH a MATCH (b:AttnIOEntity {id: $tail}) "
    "CREATE (a)-[:ATTNIO_FACT {id: $id}]->(b)"
)

_Statement = tuple[str, Mapping[str, Any]]


def _in_bulk(batch: Batch, revision: int) -> list[_Statement]:
    table, rows, stored = batch
    if stored:
        match = f"LOAD FROM $rows MATCH (n:{table.label} {{{table.key}: {table.key}}})"
        parameters = {"rows": rows, "revision": revision - 1}
        return [(text, parameters) for text in cypher.updates(table, match, "{}")]
    stamped = rows.append_column("since", pa.repeat(revision, len(rows)))
    nodes = f"COPY {table.label}({', '.join(stamped.column_names)}) FROM $rows"
    if table is not FACTS:
        return [(nodes, {"rows": stamped})]
    edges = rows.select(["head", "tail", "id"])
    return [(nodes, {"rows": stamped}), ("COPY ATTNIO_FACT FROM $rows", {"rows": edges})]


def _row_by_row(batch: Batch, revision: int) -> list[_Statement]:
    """A connection plans these once. A scan of Arrow is planned each time, and COPY checkpoints."""
    table, rows, stored = batch
    if stored:
        texts = cypher.updates(
            table, f"MATCH (n:{table.label} {{{table.key}: ${table.key}}})", "${}"
        )
    else:
        values = ", ".join(f"{name}: ${name}" for name in table.schema.names)
        texts = [f"CREATE (:{table.label} {{since: $revision + 1, {values}}})"]
        texts += [_NEW_EDGE] if table is FACTS else []
    return [(text, row | {"revision": revision - 1}) for row in rows.to_pylist() for text in texts]


def _run(connection: ladybug.Connection, text: str, parameters: Mapping[str, Any]) -> list[Row]:
    used = {name: value for name, value in parameters.items() if f"${name}" in text}
    with cast(ladybug.QueryResult, connection.execute(text, used)) as result:
        return cast(list[Row], result.get_all())


def _transaction(connection: ladybug.Connection, statements: Sequence[_Statement]) -> list[Row]:
    """The rows of the last statement."""
    _run(connection, "BEGIN TRANSACTION", {})
    results = [_run(connection, text, parameters) for text, parameters in statements]
    _run(connection, "COMMIT", {})
    return results[-1]


class EmbeddedDatabase:
    """Both the database and, for whoever holds the turn, its writer."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._turn = threading.Lock()
        self._idle: deque[ladybug.Connection] = deque()
        with self._explained():
            self._database = ladybug.Database(
                file,
                buffer_pool_size=BUFFER_POOL_BYTES,
                max_db_size=MAX_FILE_BYTES,
                # A kill can tear the log's last record, which nobody was told had been saved.
                throw_on_wal_replay_failure=False,
            )
        try:
            self._head = self._stored_head()
        except BaseException:
            self._database.close()
            raise

    def head(self) -> Head:
        return self._head

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        with self._pooled() as connection:
            return [self._rows(connection, name, parameters) for name in queries]

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        with self._turn:
            yield self

    def write(self, batch: Batch, revision: int) -> None:
        _, rows, stored = batch
        try:
            self._transact(*_in_bulk(batch, revision))
        except UnavailableError as error:
            # An update's memory depends on how widely its rows are scattered over the table.
            if not stored or "buffer pool is full" not in str(error) or len(rows) == 1:
                raise
            for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :]):
                self._checkpoint()
                self.write(batch._replace(rows=half), revision)

    def sweep(self, revision: int) -> None:
        for label in TABLES:
            for text in cypher.sweeps(f"(n:{label})"):
                while self._transact((text, {"revision": revision}))[0][0] == cypher.SWEEP_ROWS:
                    self._checkpoint()

    def commit(
        self, head: Head, notice: Notice | None = None, batches: Sequence[Batch] = ()
    ) -> None:
        statements = [each for batch in batches for each in _row_by_row(batch, head.revision)]
        statements += cypher.publishing(head, notice)
        try:
            with self._pooled() as connection:
                _transaction(connection, statements)
            self._head = head
        except BaseException:
            # Ctrl-C can land just after the commit, and the database is the only truth.
            self._head = self._stored_head()
            raise

    def close(self) -> None:
        with self._turn:
            while self._idle:
                self._idle.pop().close()
            self._database.close()

    def _rows(
        self, connection: ladybug.Connection, name: str, parameters: Mapping[str, Any]
    ) -> list[Row]:
        if name not in _QUERIES_OF_ONE or len(parameters["ids"]) >= _SCAN_FROM:
            return _run(connection, _QUERIES[name], parameters)
        return [
            row
            for entity in parameters["ids"]
            for row in _run(connection, _QUERIES_OF_ONE[name], {**parameters, "entity": entity})
        ]

    def _stored_head(self) -> Head:
        self._transact(*((text, {}) for text in _SCHEMA))
        if stored := self._transact((cypher.GET_HEAD, {})):
            return Head.decode(stored[0][0], str(self._file.parent))
        self._transact(("CREATE (:AttnIOStore {id: 0, head: $head})", {"head": Head().encode()}))
        return Head()

    def _transact(self, *statements: _Statement) -> list[Row]:
        # A connection keeps its statements' parameters, and closing it rolls back.
        with self._explained(), ladybug.Connection(self._database) as connection:
            return _transaction(connection, statements)

    @contextmanager
    def _pooled(self) -> Iterator[ladybug.Connection]:
        with self._explained():
            try:
                connection = self._idle.pop()
            except IndexError:
                # Handing so small a query to a second thread costs more than it saves.
                connection = ladybug.Connection(self._database, num_threads=1)
            try:
                yield connection
            except BaseException:
                connection.close()  # Which rolls back.
                raise
            self._idle.append(connection)

    def _checkpoint(self) -> None:
        with self._explained(), ladybug.Connection(self._database) as connection:
            _run(connection, "CHECKPOINT", {})

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            raise UnavailableError(
                f"The store at {self._file.parent} failed: {error} "
                "Check that it is open, and that its disk is writable and has room."
            ) from error
