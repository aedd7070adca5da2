"""Small servers on loopback that stand where a model's would, and briefs to send them."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

from attnio.replies.brief import Brief
from loaders.records import GoldStep, Utterance

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def brief(said="Who directed Jaws?", director="Steven Spielberg"):
    return Brief((Utterance("user", said),), ((GoldStep("Jaws", "directed_by", False, director),),))


def sends(body, status=200, headers=""):
    def answer(wire):
        head = f"HTTP/1.0 {status} Any\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        wire.write(head.encode() + body)

    return answer


def says(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return sends(json.dumps({"choices": [choice]}).encode())


@contextmanager
def serving(answer):
    """Gives the `url`, the `requests` so far, and the `answer`, which a test may change."""
    seen = SimpleNamespace(answer=answer, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
            with suppress(ConnectionError):
                seen.answer(self.wfile)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        seen.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield seen
        finally:
            server.shutdown()
