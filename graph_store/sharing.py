"""The owner's side of a shared embedded store.

Guests do their own staging and caching, and ask only for queries and batches of rows, so a long
load takes little from the requests that the owner is answering.
"""

import json
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import (
    Client,
    Connection,
    Listener,
    answer_challenge,
    deliver_challenge,
)
from pathlib import Path
from typing import Any

from graph_store import wire
from graph_store.database import Head, Notice, Writer
from graph_store.embedded import EmbeddedDatabase
from graph_store.errors import AttnIOError, ConflictError

_POLL_SECONDS = 0.1


class _Guest:
    """One connection. If it drops, its turn to write ends, and its draft is never published."""

    def __init__(self, database: EmbeddedDatabase, connection: Connection) -> None:
        self._database = database
        self._connection = connection
        self._turn = ExitStack()
        self._writer: Writer | None = None

    def serve(self, secret: bytes, stopping: threading.Event) -> None:
        with self._connection, self._turn, suppress(EOFError, OSError, AuthenticationError):
            deliver_challenge(self._connection, secret)
            answer_challenge(self._connection, secret)
            while not stopping.is_set():
                if self._connection.poll(_POLL_SECONDS):
                    wire.send(self._connection, self._reply(wire.receive(self._connection)))

    def _reply(self, request: list[Any]) -> dict[str, Any]:
        try:
            return {"result": self._answer(request)}
        except AttnIOError as error:
            return {"error": str(error)}

    def _answer(self, request: list[Any]) -> Any:
        match request:
            case ["head"]:
                return self._database.head().encode()
            case ["fetch", queries, parameters]:
                return self._database.fetch(queries, parameters)
            case ["begin"] if not self._writer:
                self._writer = self._turn.enter_context(self._database.writing())
            case ["write", revision] if self._writer:
                self._writer.write(wire.receive_batch(self._connection), revision)
            case ["sweep", revision] if self._writer:
                self._writer.sweep(revision)
            case ["commit", head, notice, count] if self._writer:
                batches = [wire.receive_batch(self._connection) for _ in range(count)]
                self._writer.commit(
                    Head.decode(head, "the owner"), notice and Notice.decode(notice), batches
                )
            case _:
                raise ConflictError("The store's owner runs another version of AttnIO. Restart it.")
        return None


@contextmanager
def share(database: EmbeddedDatabase, folder: Path) -> Iterator[None]:
    secret = secrets.token_hex(32)
    stopping = threading.Event()
    # With no address, this is a Unix socket in a private folder, or a named pipe on Windows.
    with Listener(backlog=64) as listener:
        arguments = (listener, database, secret.encode(), stopping)
        doorman = threading.Thread(target=_admit, args=arguments, daemon=True)
        doorman.start()
        try:
            _invite(folder / wire.INVITATION, {"address": listener.address, "secret": secret})
            yield
        finally:
            (folder / wire.INVITATION).unlink(missing_ok=True)
            stopping.set()
            # Closing a listener doesn't wake the thread that waits on it, but a caller does.
            with suppress(OSError):
                Client(listener.address).close()
                doorman.join()


def _admit(
    listener: Listener, database: EmbeddedDatabase, secret: bytes, stopping: threading.Event
) -> None:
    while not stopping.is_set():
        guest = _Guest(database, listener.accept())
        threading.Thread(target=guest.serve, args=(secret, stopping), daemon=True).start()


def _invite(file: Path, invitation: dict[str, Any]) -> None:
    file.unlink(missing_ok=True)
    with open(file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as out:
        json.dump(invitation, out)
