import json
import shlex
import signal
import socket
from pathlib import Path

from api.http.server import MAX_SPOOLED
from attnio import AttnIO
from tests.api.process import running

QUESTION = {"dialogue": [{"role": "user", "text": "Who directed Vagabond?"}]}


def refusal(http, headers):
    with socket.create_connection((http.base_url.host, http.base_url.port)) as connection:
        connection.sendall(f"POST /v1/paths HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        head, body = connection.makefile("rb").read().split(b"\r\n\r\n")
    assert b"Content-Type: application/problem+json" in head
    return json.loads(body)["status"]


def test_commands_work_through_a_running_server(attnio, home):
    Path("films.csv").write_text("head,relation,tail\nVagabond,directed_by,Agnes Varda\n")
    with running("serve", signal.SIGTERM) as (http, log):
        assert http.get("/readyz").status_code == 200
        assert http.post("/v1/paths", json=QUESTION).json()["paths"] == []

        assert "1 fact added" in attnio("load", "films.csv").out
        assert "Agnes Varda" in http.post("/v1/respond", json=QUESTION).json()["reply"]["text"]
        assert "Agnes Varda" in attnio("paths", "Who directed Vagabond?").out

        assert refusal(http, f"Host: localhost\r\nContent-Length: {MAX_SPOOLED + 1}") == 413
        assert refusal(http, "Host: localhost\r\nContent-Length: some") == 400

    printed = log.read_text()
    assert str(home / "token") in printed
    assert (home / "token").read_text().strip() not in printed
    assert "Vagabond" not in printed
    with AttnIO() as reopened:
        assert reopened.stats().sources == {"films": 1}


def test_the_demo_answers_serves_and_leaves_the_users_graph_alone(home, monkeypatch, dead_database):
    monkeypatch.setenv("ATTNIO_DB", dead_database)
    with running("demo", signal.SIGINT) as (http, log):
        printed = log.read_text()
        (curl,) = (shlex.split(line) for line in printed.splitlines() if "curl" in line)
        _, url, _, header, _, body = curl
        response = http.post(url, content=body, headers=[tuple(header.split(": "))])
    reply = response.json()["reply"]["text"]
    assert "Steven Spielberg" in reply
    assert reply in printed
    assert [path.name for path in home.iterdir()] == ["demo"]


def test_a_taken_port_is_reported(attnio):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = attnio("serve", "--port", port)
    assert ran.status == 1
    assert f"Port {port} on 127.0.0.1 is already in use" in ran.err
