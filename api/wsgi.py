"""For other WSGI servers: `gunicorn 'api.wsgi:create_app()'`."""

from flask import Flask

from api.http import app
from attnio import AttnIO


def create_app() -> Flask:
    """Settings come from the environment. Reads need the token, since the address is unknown."""
    io = AttnIO()
    io.warm()
    return app.create_app(io)
