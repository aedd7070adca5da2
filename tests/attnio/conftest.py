import pytest

from attnio.ranking.ranker import Ranker
from attnio.registry import SHIPPED_FOLDER
from attnio.starter import STARTER
from graph_store.opening import open_store
from loaders.triples import TripleFile


@pytest.fixture(scope="session")
def starter_store(tmp_path_factory):
    store = open_store(tmp_path_factory.mktemp("starter"))
    store.load("starter", TripleFile(STARTER))
    yield store
    store.close()


@pytest.fixture(scope="session")
def ranker(starter_store):
    return Ranker.load(starter_store, SHIPPED_FOLDER, "cpu")
