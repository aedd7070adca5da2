import pytest

from attnio import AttnIO
from tests.attnio.backup.homes import add_model
from tests.fixtures.make import fill


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """A backup of the curated graph, with an active model of each kind."""
    folder = tmp_path_factory.mktemp("saved")
    with AttnIO(folder / "home", "") as io:
        fill(io)
        add_model(io, "ours", "model", b"ranker's weights")
        add_model(io, "writer", "generator", b"writer's weights")
        io.backup(folder / "backup.zip")
    return folder / "backup.zip"


@pytest.fixture
def io(tmp_path):
    with AttnIO(tmp_path / "home", "") as io:
        yield io
