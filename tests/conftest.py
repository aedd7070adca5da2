"""A real Neo4j for the tests that need one."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import neo4j
import pytest
from filelock import FileLock

SCRIPT = Path(__file__).parents[1] / "docker" / "neo4j.sh"
START_SECONDS = 420  # The first start downloads it.


@dataclass(frozen=True)
class Neo4jServer:
    url: str
    username: str
    password: str
    driver: neo4j.Driver

    def empty(self) -> None:
        """Remove AttnIO's data, and nothing else."""
        self.driver.execute_query(
            "MATCH (n) WHERE any(label IN labels(n) WHERE label STARTS WITH 'AttnIO') "
            "DETACH DELETE n"
        )


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _wait_until_ready(driver: neo4j.Driver, process: subprocess.Popen[bytes], folder: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with (
            suppress(neo4j.exceptions.DriverError, neo4j.exceptions.TransientError),
            driver.session() as session,
        ):
            session.run("RETURN 1").consume()
            return
        time.sleep(0.3)
    logs = [log for log in (folder / "output.log", folder / "logs" / "neo4j.log") if log.exists()]
    pytest.fail("Neo4j did not start:\n" + "\n".join(log.read_text()[-3000:] for log in logs))


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Neo4jServer]:
    if not (shutil.which("java") and shutil.which("mvn")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Neo4j needs Java and Maven.")
    folder, port = tmp_path_factory.mktemp("neo4j"), free_port()
    url, password = f"bolt://127.0.0.1:{port}", secrets.token_hex(12)
    # Test workers start theirs in turn, since two first starts would share Maven's downloads.
    turn = FileLock(tmp_path_factory.getbasetemp().parent / "neo4j.lock")
    turn.acquire()
    with (folder / "output.log").open("wb") as output:
        process = subprocess.Popen(
            [SCRIPT, folder, str(port)],
            env=os.environ | {"NEO4J_PASSWORD": password},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        with neo4j.GraphDatabase.driver(url, auth=("neo4j", password)) as driver:
            try:
                _wait_until_ready(driver, process, folder)
            finally:
                turn.release()
            yield Neo4jServer(url, "neo4j", password, driver)
    finally:
        process.kill()  # Its data is thrown away, so a clean stop would only take longer.
        process.wait()


@pytest.fixture
def neo4j_url(neo4j_server: Neo4jServer, monkeypatch: pytest.MonkeyPatch) -> str:
    """A Neo4j with none of AttnIO's data in it, and its login in the environment."""
    neo4j_server.empty()
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_server.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    return neo4j_server.url


def pytest_make_parametrize_id(val: object, argname: str) -> str | None:
    """Archives hold the time of their making, and every worker must give a test the same id."""
    return argname if isinstance(val, bytes) else None
