"""JSON in and out."""

from typing import NoReturn

from flask import Request, Response, abort, request
from pydantic import BaseModel
from werkzeug.exceptions import RequestEntityTooLarge

MAX_BODY = 4 * 2**20
TOO_LARGE = f"The body is over the limit of {MAX_BODY >> 20} MiB. Send fewer or shorter turns."

_EXAMPLE = '{"dialogue": [{"role": "user", "text": "Who directed Jaws?"}]}'


def as_json(message: BaseModel) -> Response:
    return Response(message.model_dump_json(), mimetype="application/json")


def check_body() -> None:
    """Name what is wrong with a body, which flask-openapi would report as merely missing."""
    if request.method != "POST" or request.url_rule is None:
        return
    if not request.is_json:
        abort(415, "Send JSON, with the header 'Content-Type: application/json'.")
    try:
        body = request.get_json()  # Cached, so the body is parsed once.
    except RequestEntityTooLarge:
        abort(413, TOO_LARGE)
    except RecursionError:
        abort(400, f"The body is nested too deeply. Send an object such as {_EXAMPLE}")
    if not isinstance(body, dict):
        abort(422, f"The body must be a JSON object, such as {_EXAMPLE}")


class JsonRequest(Request):
    def on_json_loading_failed(self, e: ValueError | None) -> NoReturn:
        abort(400, f"The body isn't valid JSON in UTF-8: {e}.")
