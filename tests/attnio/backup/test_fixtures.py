"""Every backup and store that a released version wrote must still open, whole."""

import tarfile

import pytest

from attnio import AttnIO
from attnio.backup.manifest import VERSION
from attnio.model.checkpoint import Model
from graph_store.tables import FORMAT
from tests.fixtures.make import FOLDER, check


def named(pattern):
    return sorted(file.name for file in FOLDER.glob(pattern))


def test_each_format_has_its_fixtures():
    assert f"backup-{VERSION}-{FORMAT}.zip" in named("*.zip")
    assert {f"store-{number + 1}.tar.xz" for number in range(FORMAT)} == set(named("*.tar.xz"))


@pytest.mark.parametrize("name", named("*.zip"))
@pytest.mark.parametrize("database", ["embedded", "neo4j"])
def test_an_old_backup_restores(name, database, tmp_path, request):
    url = request.getfixturevalue("neo4j_url") if database == "neo4j" else ""
    with AttnIO(tmp_path, url) as io:
        io.restore(FOLDER / name)
        check(io)
        assert "tiny" in {model.name for model in io.models() if model.active}
        assert Model.load(io.settings.models / "tiny").trained_on == "nothing"


@pytest.mark.parametrize("name", named("*.tar.xz"))
def test_an_old_store_opens(name, tmp_path):
    with tarfile.open(FOLDER / name) as packed:
        packed.extractall(tmp_path, filter="data")
    with AttnIO(tmp_path, "") as io:
        check(io)
