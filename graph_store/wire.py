"""What passes between the owner of an embedded store and other processes: JSON and Arrow."""

import json
from multiprocessing.connection import Connection
from typing import Any

import pyarrow as pa

INVITATION = "sharing.json"
"""In the store's folder, readable by its owner alone: where to connect, and the secret."""


def send(connection: Connection, message: Any) -> None:
    # Never `Connection.send`, which pickles.
    connection.send_bytes(json.dumps(message).encode())


def receive(connection: Connection) -> Any:
    return json.loads(connection.recv_bytes())


def send_rows(connection: Connection, rows: pa.Table) -> None:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, rows.schema) as stream:
        stream.write_table(rows)
    connection.send_bytes(sink.getvalue().to_pybytes())


def receive_rows(connection: Connection) -> pa.Table:
    return pa.ipc.open_stream(connection.recv_bytes()).read_all()
