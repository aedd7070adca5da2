import os
import socket
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest
from flask.testing import FlaskClient

from api.cli import main
from api.http.app import create_app
from attnio import AttnIO


@pytest.fixture(scope="package", autouse=True)
def _no_settings_from_outside() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("ATTNIO_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="package")
def starter(tmp_path_factory, _no_settings_from_outside) -> Iterator[AttnIO]:
    """The starter graph, for tests that only read."""
    with AttnIO.demo(tmp_path_factory.mktemp("home")) as io:
        yield io


@pytest.fixture(scope="package")
def client(starter) -> FlaskClient:
    return create_app(starter, loopback_host="127.0.0.1").test_client()


@pytest.fixture
def home(tmp_path, monkeypatch) -> Path:
    monkeypatch.setenv("ATTNIO_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def dead_database() -> str:
    with socket.create_server(("127.0.0.1", 0)) as bound:
        return f"bolt://127.0.0.1:{bound.getsockname()[1]}"


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def attnio(home, capsys) -> Callable[..., Ran]:
    """Runs a command in this process, on a new home, in an empty working folder."""

    def run(*arguments: object) -> Ran:
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Ran(int(stopped.value.code or 0), *capsys.readouterr())

    return run
