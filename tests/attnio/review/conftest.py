import pytest

from attnio import AttnIO
from tests.attnio.review.films import FACTS, FAULTS, load


@pytest.fixture
def empty(tmp_path):
    with AttnIO(tmp_path / "home", "") as io:
        yield io


@pytest.fixture
def io(empty):
    load(empty, FACTS + FAULTS)
    return empty
