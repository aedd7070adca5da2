"""An embedded store that another process owns, reached through that process."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection
from pathlib import Path
from typing import Any

from graph_store import wire
from graph_store.database import Batch, Head, Notice, Row, Writer
from graph_store.errors import UnavailableError


def _gone(folder: Path) -> UnavailableError:
    return UnavailableError(
        f"The process that owns the store at {folder} has stopped sharing it. Try again."
    )


class _Line:
    """One connection to the owner, which is a writer once it has asked to begin."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            invitation = json.loads((folder / wire.INVITATION).read_text())
            secret = invitation["secret"].encode()
            self.connection: Connection = Client(invitation["address"], authkey=secret)
        except (OSError, EOFError, ValueError, AuthenticationError) as error:
            raise _gone(folder) from error

    def ask(self, *request: Any, batches: Sequence[Batch] = ()) -> Any:
        try:
            wire.send(self.connection, request)
            for batch in batches:
                wire.send_batch(self.connection, batch)
            reply = wire.receive(self.connection)
        except (OSError, EOFError) as error:
            raise _gone(self._folder) from error
        if "error" in reply:
            raise UnavailableError(reply["error"])
        return reply["result"]

    def write(self, batch: Batch, revision: int) -> None:
        self.ask("write", revision, batches=[batch])

    def sweep(self, revision: int) -> None:
        self.ask("sweep", revision)

    def commit(
        self, head: Head, notice: Notice | None = None, batches: Sequence[Batch] = ()
    ) -> None:
        self.ask("commit", head.encode(), notice and notice.encode(), len(batches), batches=batches)


class RemoteDatabase:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._idle = deque([_Line(folder)])

    def head(self) -> Head:
        return Head.decode(self._ask("head"), str(self._folder))

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        results: list[list[Row]] = self._ask("fetch", queries, parameters)
        return results

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        line = _Line(self._folder)
        with line.connection:
            line.ask("begin")
            yield line

    def shared(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().connection.close()

    def _ask(self, *request: Any) -> Any:
        line = self._line()
        try:
            result = line.ask(*request)
        except BaseException:
            line.connection.close()  # A reply may still be on its way.
            raise
        self._idle.append(line)
        return result

    def _line(self) -> _Line:
        while True:
            try:
                line = self._idle.pop()
            except IndexError:
                return _Line(self._folder)
            # An idle line has something to read only if its owner has gone.
            if not line.connection.poll():
                return line
            line.connection.close()
