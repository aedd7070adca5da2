"""Files in and out, over HTTP and on the command line."""

import gzip
import json
from io import BytesIO
from pathlib import Path

import pytest

from api.http import bodies
from api.http.app import create_app
from api.http.bodies import MAX_BODY
from attnio import AttnIO

FILMS = b"Jaws,directed_by,Spielberg,2\nDuel,directed_by,Spielberg,1\nAlien,directed_by,Scott,1\n"


@pytest.fixture
def own(home):
    """A client with the token, on an empty graph."""
    with AttnIO() as io:
        client = create_app(io, loopback_host="127.0.0.1").test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {io.settings.access_token()}"
        yield client


@pytest.mark.parametrize("kind", ["csv", "parquet", "nt", "graphml"])
def test_a_download_can_be_uploaded(client, own, kind):
    with client.get(f"/v1/export?format={kind}") as download:
        assert download.headers["Content-Disposition"].endswith(f".{kind}")
        assert download.content_length == len(download.data)
        loaded = own.post("/v1/sources/copy", data=download.data)
    assert loaded.json["added"] == client.get("/v1/stats").json["facts"]
    shapes = [one.get("/v1/shape?limit=500").json | {"revision": 0} for one in (client, own)]
    assert shapes[0] == shapes[1]


def test_upload_replace_and_unload(own):
    route, form = "/v1/sources/my/films", "application/x-www-form-urlencoded"  # As curl sends.
    assert own.post(route, data=gzip.compress(FILMS), content_type=form).json["added"] == 3
    with own.get("/v1/export?entities=Jaws&entities=Alien") as download:
        assert [row[:4] for row in download.text.splitlines()[1:]] == ["Alie", "Jaws"]
    assert own.post(f"{route}?replace=true&min_weight=2", data=FILMS).status_code == 409
    assert own.post(f"{route}?replace=1&force=1&min_weight=2", data=FILMS).json["retracted"] == 2
    assert own.get("/v1/stats").json["sources"] == {"my/films": 1}
    assert own.delete(route).json["retracted"] == 1
    assert own.delete(route).status_code == 404


def test_an_upload_may_be_larger_than_a_question(own):
    row = b'{"head": "a", "relation": "r", "tail": "b", "note": "' + b"n" * 5000 + b'"}\n'
    content = row * (MAX_BODY // len(row) + 1)
    assert own.post("/v1/sources/a", data=content, content_type="application/json").json["added"]


def test_a_refused_upload_loads_nothing(own, client, monkeypatch, tmp_path):
    monkeypatch.setattr(bodies, "MAX_UPLOAD", 1000)
    (tmp_path / "films.csv").write_bytes(FILMS)
    for query, body, status, words in [
        ("", b"head,relation,tail\na,r,b\nHeat,1995\n", 422, "line 3"),
        ("", b"", 422, "holds no facts"),
        ("", str(tmp_path / "films.csv"), 422, "expected 3 columns"),
        ("", FILMS * 20, 413, "over the limit"),
        ("", {"file": (BytesIO(FILMS), "films.csv")}, 415, "--data-binary"),
        ("?min_weight=nan", FILMS, 422, "min_weight"),
        ("?min-weight=2", FILMS, 422, "no such field"),
    ]:
        response = own.post(f"/v1/sources/films{query}", data=body)
        assert (response.status_code, words in response.json["detail"]) == (status, True), words
    assert own.get("/v1/stats").json["revision"] == 0
    assert client.post("/v1/sources/films", data=FILMS).status_code == 401
    assert client.delete("/v1/sources/starter").status_code == 401


@pytest.mark.parametrize(
    ("route", "status"),
    [("export?format=xls", 422), ("export?entities=Zzyzx", 404), ("shape?limit=0", 422)],
)
def test_a_bad_query_gets_a_problem(client, route, status):
    response = client.get(f"/v1/{route}")
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")


def test_the_commands(attnio):
    Path("films.csv").write_bytes(FILMS + b"\x1b[2J,directed_by,Scott,1\n")
    attnio("load", "films.csv")
    ran = attnio("export", "near.nt", "--entity", "Jaws", "--hops", 2)
    assert ran.out == "near.nt: 2 facts between 3 entities.\n"
    assert attnio("load", "near.nt").out.startswith("near: 0 facts added, 2 already present")
    assert "--overwrite" in attnio("export", "near.nt").err
    assert "4 facts" in attnio("export", "near.nt", "--overwrite").out
    assert attnio("export", "-", "--format", "nt").out == Path("near.nt").read_text()
    report = attnio("shape").out
    assert report.startswith("4 facts of 1 relation, 6 entities, 2 components.")
    assert "\x1b" not in report
    assert json.loads(attnio("shape", "--json", "--limit", 1).out)["hubs"][0]["name"] == "Scott"


def test_the_openapi_document_says_that_an_upload_takes_a_file(client):
    operation = client.get("/openapi.json").json["paths"]["/v1/sources/{name}"]["post"]
    assert "application/octet-stream" in operation["requestBody"]["content"]
