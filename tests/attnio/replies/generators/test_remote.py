import asyncio
import socket
import time
from threading import Event

import pytest

from attnio import UnavailableError
from attnio.replies.generators.remote import MAX_RESPONSE, RemoteGenerator
from tests.attnio.replies.generators.servers import brief, says, sends, serving

REPLY = "Steven Spielberg directed Jaws."


def first(url, **options):
    return next(RemoteGenerator("small", url, **options).candidates(brief()), None)


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_the_server_gets_the_model_the_key_and_the_fact(ending):
    with serving(says(f"<think>Lucas?</think>{REPLY}")) as server:
        assert first(server.url + ending, key="sesame") == REPLY
    (request,) = server.requests
    assert (request.path, request.body["model"]) == ("/v1/chat/completions", "small")
    assert request.headers["Authorization"] == "Bearer sesame"
    assert "Jaws was directed by Steven Spielberg" in request.body["messages"][-1]["content"]


def test_it_works_inside_a_running_event_loop():
    async def notebook(url):
        return first(url)

    with serving(says(REPLY)) as server:
        assert asyncio.run(notebook(server.url)) == REPLY


def test_neither_a_redirect_nor_a_proxy_gets_the_request(monkeypatch):
    with serving(says(REPLY)) as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        moved = sends(b"", 307, f"Location: {other.url}/chat/completions\r\n")
        with serving(moved) as server, pytest.raises(UnavailableError, match="redirects"):
            first(server.url, key="sesame")
    assert (len(server.requests), other.requests) == (1, [])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (sends(b"Wrong key: sesame", 401), "Check ATTNIO_GENERATOR_KEY"),
        (sends(b"sesame", 404), "Check the model's name"),
        (sends(b"sesame", 500), "answered 500"),
        (sends(b"<html>sesame</html>"), "no chat completion"),
        (sends(b'{"choices": []}'), "no chat completion"),
        (sends(b" " * 2 * MAX_RESPONSE), "over 1 MiB"),
        (lambda wire: wire.write(b"sesame\r\n\r\n"), "can't be reached"),
    ],
)
def test_a_failure_is_explained_without_quoting_the_server(answer, words):
    with serving(answer) as server, pytest.raises(UnavailableError, match=words) as caught:
        first(server.url, key="sesame")
    assert "sesame" not in str(caught.value)


def test_a_server_that_is_down():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match="can't be reached"):
            first(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")


@pytest.mark.parametrize("answer", [says(None), says("Steven", "length"), sends(b"", 400)])
def test_a_useless_answer_gives_no_candidate_and_is_no_outage(answer):
    with serving(answer) as server:
        assert first(server.url) is None
    assert len(server.requests) == 2


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_trickling_server_is_hung_up_on_at_the_deadline(opening):
    hung_up = Event()

    def trickle(wire):
        try:
            wire.write(opening)
            for _ in range(400):
                wire.write(b"a")
                time.sleep(0.05)
        except ConnectionError:
            hung_up.set()

    with serving(trickle) as server:
        with pytest.raises(UnavailableError, match="didn't answer in 1 s"):
            first(server.url, timeout=1)
        assert hung_up.wait(3)
