"""One process owns an embedded store. Others work through it, or wait for it."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from graph_store import wire
from graph_store.database import Database, Head, Row, Writer
from graph_store.embedded import EmbeddedDatabase
from graph_store.errors import ConflictError, UnavailableError
from graph_store.remote import RemoteDatabase
from graph_store.sharing import share
from graph_store.tables import FORMAT, check_format

WAIT_SECONDS = 4.0

_owned: dict[Path, "_Owner"] = {}
_registry = threading.RLock()


class _Owner:
    """The lock and the open file, which all of this process's handles use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.handles = 0
        self.sharers = 0
        self.sharing = ExitStack()
        self._lock = FileLock(folder / "owner.lock", thread_local=False)
        self._lock.acquire(blocking=False)
        try:
            _stamp_format(folder)
            (folder / wire.INVITATION).unlink(missing_ok=True)
            (folder / "owner.txt").write_text(f"process {os.getpid()} ({Path(sys.argv[0]).name})")
            self.database = EmbeddedDatabase(folder / "graph.lbug")
        except BaseException:
            self._lock.release()
            raise

    def close(self) -> None:
        self.sharing.close()
        self.database.close()
        self._lock.release()


class _Handle:
    """One `open_store` in the owning process. The file closes with the last of them."""

    def __init__(self, owner: _Owner) -> None:
        self._owner = owner
        self._closed = False
        owner.handles += 1

    def head(self) -> Head:
        return self._owner.database.head()

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        return self._owner.database.fetch(queries, parameters)

    def writing(self) -> AbstractContextManager[Writer]:
        return self._owner.database.writing()

    @contextmanager
    def shared(self) -> Iterator[None]:
        owner = self._owner
        with _registry:
            if not owner.sharers:
                owner.sharing.enter_context(share(owner.database, owner.folder))
            owner.sharers += 1
        try:
            yield
        finally:
            with _registry:
                owner.sharers -= 1
                if not owner.sharers:
                    owner.sharing.close()

    def close(self) -> None:
        with _registry:
            if self._closed:
                return
            self._closed = True
            self._owner.handles -= 1
            if not self._owner.handles:
                _owned.pop(self._owner.folder).close()


def open_folder(folder: Path) -> Database:
    folder = folder.expanduser().resolve()
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        with suppress(Timeout):
            return _own(folder)
        with suppress(UnavailableError):
            return RemoteDatabase(folder)
        if time.monotonic() > deadline:
            raise ConflictError(
                f"The store at {folder} is held by {_holder(folder)}. Wait for it to finish, or "
                "run `attnio serve`, which lets other commands use the store at the same time."
            )
        time.sleep(0.1)


def _own(folder: Path) -> _Handle:
    with _registry:
        try:
            if folder not in _owned:
                _check_format(folder)
                folder.mkdir(parents=True, exist_ok=True)
                _owned[folder] = _Owner(folder)
        except Timeout:
            raise
        except OSError as error:
            raise UnavailableError(
                f"The store at {folder} can't be opened: {error}. Choose a writable --home."
            ) from error
        return _Handle(_owned[folder])


def _check_format(folder: Path) -> None:
    # Kept beside the database as well as in it, since merely opening that can rewrite it.
    with suppress(FileNotFoundError, ValueError):
        check_format(int((folder / "format").read_text()), str(folder))


def _stamp_format(folder: Path) -> None:
    if not (folder / "format").exists():
        (folder / "format").write_text(f"{FORMAT}\n")


def _holder(folder: Path) -> str:
    with suppress(OSError):
        return (folder / "owner.txt").read_text()
    return "another process"
