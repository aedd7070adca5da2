import pytest

from attnio import AttnIO


@pytest.fixture(params=["embedded", "neo4j"])
def io(request, tmp_path):
    db = request.getfixturevalue("neo4j_url") if request.param == "neo4j" else ""
    with AttnIO(tmp_path / "home", db) as opened:
        yield opened


@pytest.fixture
def embedded(tmp_path):
    with AttnIO(tmp_path / "embedded", "") as opened:
        yield opened
