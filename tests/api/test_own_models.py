"""Users' own models, from the setting to the checked reply."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from api.http.app import create_app
from attnio import AttnIO
from tests.attnio.replies.generators.servers import SMALL_MODEL, says, sends, serving
from tests.conftest import free_port

QUESTION = "Who directed Jaws?"
REPLY = "Sure! Steven Spielberg directed Jaws."


@pytest.fixture(scope="module")
def server():
    with serving(says(REPLY)) as server:
        yield server


@pytest.fixture(scope="module")
def io(server, tmp_path_factory):
    options = {"generator": "small", "generator_url": server.url, "generator_key": "sesame"}
    with AttnIO.demo(tmp_path_factory.mktemp("own"), **options) as io:
        yield io


@pytest.fixture
def http(io):
    return create_app(io, loopback_host="127.0.0.1").test_client()


def test_a_true_reply_is_used(io, server):
    server.answer = says(REPLY)
    reply = io.respond(QUESTION).reply
    assert (reply.text, reply.generator) == (REPLY, "small")


@pytest.mark.parametrize("lie", ["George Lucas directed Jaws.", "Jaws directed Steven Spielberg."])
def test_a_false_reply_is_never_streamed(http, server, lie):
    server.answer, asked = says(lie), len(server.requests)
    body = {"messages": [{"role": "user", "content": QUESTION}], "stream": True}
    events = http.post("/v1/chat/completions", json=body).text
    assert len(server.requests) == asked + 2
    assert "Lucas" not in events
    assert lie not in events
    assert '"generator":"small"' not in events


def test_a_request_cannot_choose_the_address_or_the_model(http, server):
    server.answer = says(REPLY)
    with serving(says(REPLY)) as other:
        moved = {"generator_url": other.url, "base_url": other.url, "model": "other"}
        body = {"messages": [{"role": "user", "content": QUESTION}], **moved}
        assert http.post("/v1/chat/completions", json=body).status_code == 200
    assert (other.requests, server.requests[-1].body["model"]) == ([], "small")


def test_a_hanging_server_is_waited_for_once(home, caplog):
    with serving(lambda wire: time.sleep(3)) as server:
        options = {"generator_url": server.url, "generator_key": "sesame", "generator_timeout": 2}
        with AttnIO.demo(generator="small", **options) as io:
            replies = [io.respond(QUESTION).reply for _ in range(3)]
    assert len(server.requests) == 1
    assert all("Steven Spielberg" in reply.text for reply in replies)
    assert "small" not in {reply.generator for reply in replies}
    assert "didn't answer in 2 s" in caplog.text
    assert "sesame" not in caplog.text
    assert "Jaws" not in caplog.text


def test_a_model_that_cannot_be_loaded_stops_a_start_and_no_request(attnio, tmp_path):
    ran = attnio("chat", "--generator", tmp_path)
    assert (ran.status, f"Can't load {tmp_path}" in ran.err) == (1, True)
    with AttnIO.demo(generator=tmp_path) as io:
        assert "Steven Spielberg" in io.respond(QUESTION).reply.text


def test_a_refused_key_stops_a_start(attnio, monkeypatch):
    monkeypatch.setenv("ATTNIO_GENERATOR_KEY", "sesame")
    with serving(sends(b"sesame is wrong", 401)) as server:
        ran = attnio("chat", "--generator", "small", "--generator-url", server.url)
    assert (ran.status, "Check ATTNIO_GENERATOR_KEY" in ran.err) == (1, True)
    assert "sesame" not in ran.err + ran.out


@contextmanager
def transformers_serve(log):
    port = free_port()
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", SMALL_MODEL]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"],
            env=os.environ | {"HF_HUB_DISABLE_UPDATE_CHECK": "1"},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 300
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False)
                break
            time.sleep(0.2)
        else:
            pytest.fail(log.read_text())
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        process.kill()
        process.wait()


def test_a_real_server_writes_the_reply_until_it_stops(home, tmp_path):
    with transformers_serve(tmp_path / "server.log") as url:
        io = AttnIO.demo(generator=SMALL_MODEL, generator_url=url, generator_timeout=120)
        served = io.respond(QUESTION).reply
    with io:
        after = io.respond(QUESTION).reply
    assert served.generator == SMALL_MODEL != after.generator
    assert "Steven Spielberg" in served.text
    assert "Steven Spielberg" in after.text
