import gzip
import threading
import tracemalloc
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from graph_store.errors import InvalidInputError, UnavailableError
from loaders import streams
from loaders.text import open_text
from loaders.triples import TripleFile

BODY = b"Jaws\tdirected_by\tSteven Spielberg\nAlien\tdirected_by\tRidley Scott\n"


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        body = gzip.compress(BODY) if ".gz" in self.path else BODY
        self.send_response({"/gone": 404, "/busy": 503, "/moved": 302}.get(self.path, 200))
        self.send_header("Location", "/films.tsv")
        self.send_header("Content-Length", str(len(body) + (10 if self.path == "/cut" else 0)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def url(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "source"),
    [("/films.tsv", "films"), ("/my%20films.tsv.gz?key=1", "my films"), ("/moved", "moved")],
)
def test_a_url_is_read_with_progress(url, path, source):
    seen = []
    file = TripleFile(url + path, progress=lambda *done: seen.append(done))
    assert [triple.head.name for triple in file] == ["Jaws", "Alien"]
    assert file.source == source
    assert seen[-1][0] == seen[-1][1] > 0


@pytest.mark.parametrize("name", ["opendialkg", "conceptnet"])
def test_a_public_graphs_name_downloads_from_its_mirror(url, monkeypatch, name):
    monkeypatch.setenv(f"ATTNIO_{name.upper()}_URL", f"{url}/mirror.gz")
    file = TripleFile(name)
    assert (file.source, len(list(file))) == (name, 2)


@pytest.mark.parametrize(
    ("path", "error", "message"),
    [
        ("/cut", UnavailableError, "cut short"),
        ("/busy", UnavailableError, "503"),
        ("/gone", InvalidInputError, "404"),
    ],
)
def test_a_failed_download_is_an_error(url, path, error, message):
    with pytest.raises(error, match=message):
        list(TripleFile(url + path))


@pytest.mark.parametrize(
    ("name", "source"), [("kb.txt.gz", "kb"), ("parts-2.1.csv", "parts-2.1"), ("facts", "facts")]
)
def test_a_source_is_named_after_its_file(name, source):
    assert TripleFile(f"data/{name}").source == source


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInputError, match=r"absent\.csv: can't be read"):
        list(TripleFile(tmp_path / "absent.csv"))


def test_a_file_that_unpacks_without_end_is_refused(write, monkeypatch):
    monkeypatch.setattr(streams, "FREE_EXPANSION", 1000)
    with pytest.raises(InvalidInputError, match="over 200 times its size"):
        list(TripleFile(write(gzip.compress(b"a,r,b\n" * 500_000))))


def test_a_file_over_the_size_limit_is_refused(write):
    with pytest.raises(InvalidInputError, match="Split it"), open_text(write(BODY), max_bytes=9):
        pass


def test_memory_does_not_grow_with_the_file(write):
    row = b"a" * 900 + b",r,b\n"
    list(TripleFile(write(row)))  # Pays for the imports.
    path = write(row * 30_000)
    tracemalloc.start()
    count = sum(1 for _ in TripleFile(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 30_000
    assert peak < path.stat().st_size / 2
