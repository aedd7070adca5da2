"""What passes between the owner of an embedded store and other processes: JSON and Arrow."""

import json
from multiprocessing.connection import Connection
from typing import Any

import pyarrow as pa

from graph_store.database import Batch
from graph_store.tables import TABLES

INVITATION = "sharing.json"
"""In the store's folder, readable by its owner alone: where to connect, and the secret."""


def send(connection: Connection, message: Any) -> None:
    # Never `Connection.send`, which pickles.
    connection.send_bytes(json.dumps(message).encode())


def receive(connection: Connection) -> Any:
    return json.loads(connection.recv_bytes())


def send_batch(connection: Connection, batch: Batch) -> None:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.rows.schema) as stream:
        stream.write_table(batch.rows)
    send(connection, [batch.table.label, batch.stored])
    connection.send_bytes(sink.getvalue().to_pybytes())


def receive_batch(connection: Connection) -> Batch:
    label, stored = receive(connection)
    return Batch(TABLES[label], pa.ipc.open_stream(connection.recv_bytes()).read_all(), stored)
