"""One store of each kind, so that every test that takes `store` is part of the contract."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from graph_store.opening import open_store
from graph_store.store import Store

Spawn = Callable[..., subprocess.Popen[str]]


@pytest.fixture
def spawn() -> Iterator[Spawn]:
    """Start a role of `roles.py` in another process, and wait until it says that it is ready."""
    processes: list[subprocess.Popen[str]] = []

    def start(role: str, location: Path | str, *arguments: str) -> subprocess.Popen[str]:
        command = [sys.executable, Path(__file__).with_name("roles.py"), role, location, *arguments]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        processes.append(process)
        assert process.stdout.readline() == "ready\n"
        return process

    yield start
    for process in reversed(processes):
        try:
            process.communicate(timeout=10)
        finally:
            process.kill()


@pytest.fixture(params=["embedded", "neo4j", "shared"])
def location(request: pytest.FixtureRequest, tmp_path: Path, spawn: Spawn) -> Path | str:
    if request.param == "neo4j":
        return request.getfixturevalue("neo4j_url")
    if request.param == "shared":
        spawn("share", tmp_path / "store")
    return tmp_path / "store"


@pytest.fixture
def connect(location: Path | str) -> Iterator[Callable[[], Store]]:
    """Open one more worker on the same graph."""
    login = {name: os.environ.get(f"NEO4J_{name.upper()}") for name in ("username", "password")}
    with ExitStack() as opened:
        yield lambda: opened.enter_context(closing(open_store(location, **login)))


@pytest.fixture
def store(connect: Callable[[], Store]) -> Store:
    return connect()
