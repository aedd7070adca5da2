import socket
import time
from contextlib import closing

import pytest

from graph_store.errors import InvalidInputError, UnavailableError
from graph_store.opening import open_store
from graph_store.tables import FORMAT
from tests.graph_store.triples import FILMS, id_of, triple, walks


def test_a_folder_from_a_newer_version_is_refused_unchanged(tmp_path):
    open_store(tmp_path).close()
    (tmp_path / "format").write_text(str(FORMAT + 1))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    with pytest.raises(UnavailableError, match="Upgrade AttnIO"):
        open_store(tmp_path)

    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(UnavailableError, match="writable --home"):
        open_store(tmp_path / "file" / "store")


def test_a_neo4j_from_a_newer_version_is_refused_unchanged(neo4j_url, neo4j_server):
    head = f'{{"format": {FORMAT + 1}, "novelty": 1}}'
    neo4j_server.driver.execute_query("CREATE (:AttnIOStore {id: 0, head: $head})", head=head)

    with (
        closing(open_store(neo4j_url, password=neo4j_server.password)) as store,
        pytest.raises(UnavailableError, match="Upgrade AttnIO"),
    ):
        store.load("films", FILMS)

    records = neo4j_server.driver.execute_query("MATCH (n) RETURN properties(n)").records
    assert [record[0] for record in records] == [{"id": 0, "head": head}]


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_a_neo4j_that_is_down_fails_quickly_and_only_when_used(scheme, listening):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        url = f"{scheme}://127.0.0.1:{port.getsockname()[1]}"
        with closing(open_store(url, password="hunter2-secret")) as store:
            started = time.monotonic()
            with pytest.raises(UnavailableError, match=f"{url} can't be reached. Start it"):
                store.lookup(["jaws"])
            assert time.monotonic() - started < 4


def test_a_wrong_password_is_explained_and_not_repeated(neo4j_url):
    with (
        closing(open_store(neo4j_url, password="hunter2-secret")) as store,
        pytest.raises(UnavailableError, match="NEO4J_PASSWORD") as raised,
    ):
        store.stats()

    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "url", ["bolt://neo4j:hunter2@127.0.0.1:1", "http://127.0.0.1:1", "films", "bolt://127.0.0.1:x"]
)
def test_a_bad_url_is_explained_and_not_repeated(url):
    with pytest.raises(InvalidInputError, match="bolt://HOST") as raised:
        open_store(url)

    assert "hunter2" not in str(raised.value)


def test_other_data_in_neo4j_is_left_alone(neo4j_url, neo4j_server):
    run = neo4j_server.driver.execute_query
    url = neo4j_url.replace("bolt:", "neo4j:")
    with closing(open_store(url, password=neo4j_server.password)) as store:
        store.load("films", FILMS)
        run("MATCH (e {id: $id}) CREATE (:Entity {id: $id})-[:FACT]->(e)", id=id_of("Jaws"))
        assert len(walks(store, "Jaws")) == 2
        store.unload("films")

    theirs = run("MATCH (n:Entity)-[:FACT]->() WITH n, properties(n) AS p DETACH DELETE n RETURN p")
    assert [record[0] for record in theirs.records] == [{"id": id_of("Jaws")}]


def test_a_worker_notices_a_neo4j_that_was_emptied_and_filled_again(neo4j_url, neo4j_server):
    with (
        closing(open_store(neo4j_url, password=neo4j_server.password)) as reader,
        closing(open_store(neo4j_url, password=neo4j_server.password)) as writer,
    ):
        writer.load("films", FILMS)
        assert len(walks(reader, "Jaws")) == 2
        neo4j_server.empty()
        writer.load("films", [triple("Jaws", "about", "shark")])

        assert walks(reader, "Jaws") == [("about", False, "shark")]
