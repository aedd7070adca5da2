"""`serve` and `demo`."""

import json
import os
import shlex
import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

import attnio
from api.cli.answering import show_ranking
from api.cli.options import GENERATOR, given, opened
from api.cli.terminal import hint_if_empty, say, warn

if TYPE_CHECKING:
    from api.http.server import Listener
    from attnio.settings import Settings

HOST = "127.0.0.1"
PORT = 8000

Host = Annotated[str, typer.Option(help="The address to bind. Off loopback, reads need the token.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]


def serve(ctx: typer.Context, host: Host = HOST, port: Port = PORT) -> None:
    """Serve the page and the HTTP API."""
    listener = _listener(ctx, host, port)
    io = opened(ctx)
    try:
        hint_if_empty(io)
    except attnio.UnavailableError as error:
        warn(f"Warning: {error}", "Requests will get 503 until the database is back.")
    warn("Loading the model...")
    listener.serve(io, ready=lambda: _announce(listener, io.settings))


def demo(ctx: typer.Context, host: Host = HOST, port: Port = PORT) -> None:
    """Serve a starter graph, in a store of its own."""
    from attnio.starter import EXAMPLE

    listener = _listener(ctx, host, port)
    warn("Loading the starter graph and the model...")
    io = ctx.with_resource(attnio.AttnIO.demo(**given(ctx, "home", "device", *GENERATOR)))

    def ready() -> None:
        response = io.respond(EXAMPLE, k=3)
        say("", f"> {EXAMPLE}", response.reply.text, "")
        show_ranking(response)
        say("", "Ask your own question from another terminal:")
        say(f"  {_curl(listener, io.settings, EXAMPLE)}", "")
        _announce(listener, io.settings)

    listener.serve(io, ready)


def _listener(ctx: typer.Context, host: str, port: int) -> "Listener":
    from api.http.server import Listener

    # A request's tensors are tiny, and each server thread's own team would only spin for the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    return ctx.with_resource(closing(Listener(host, port)))


def _announce(listener: "Listener", settings: "Settings") -> None:
    link = listener.url
    if settings.token is None:
        say(f"The token is in {settings.token_file}")
        # Anything but a terminal may be a log.
        if sys.stdout.isatty():
            link += f"/#token={settings.access_token()}"
    if not listener.loopback:
        say("This address isn't loopback, so reads need the token too.")
    say(f"Ready at {link} (Ctrl-C stops it)")


def _curl(listener: "Listener", settings: "Settings", question: str) -> str:
    body = json.dumps({"dialogue": [{"role": "user", "text": question}]})
    words = ["curl", f"{listener.url}/v1/respond", "-H", "Content-Type: application/json"]
    line = shlex.join([*words, "-d", body])
    if listener.loopback:
        return line
    kept = f"$(cat {shlex.quote(str(settings.token_file))})"
    return f'{line} -H "Authorization: Bearer {"$ATTNIO_TOKEN" if settings.token else kept}"'
