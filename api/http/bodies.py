"""JSON in and out."""

from typing import IO, Any, NoReturn

from flask import Request, Response, abort, current_app, request
from pydantic import BaseModel
from werkzeug.exceptions import RequestEntityTooLarge

MAX_BODY = 4 * 2**20
MAX_UPLOAD = 64 * 2**20
TOO_LARGE = (
    f"The body is over the limit of {MAX_BODY >> 20} MiB for JSON, or {MAX_UPLOAD >> 20} MiB for a "
    "file. Send less at a time, or give a large file to the command line."
)

_EXAMPLE = '{"dialogue": [{"role": "user", "text": "Who directed Jaws?"}]}'


def as_json(message: BaseModel) -> Response:
    return Response(message.model_dump_json(), mimetype="application/json")


def upload() -> IO[bytes]:
    """The body of a route that takes a file."""
    request.max_content_length = MAX_UPLOAD
    if (request.content_length or 0) > MAX_UPLOAD:
        abort(413, TOO_LARGE)
    return request.stream


def takes_body() -> bool:
    view = current_app.view_functions.get(request.endpoint or "")
    return view is not None and request.method != "OPTIONS" and "body" in view.__annotations__


def check_body() -> None:
    """Name what is wrong with a body, which flask-openapi would report as merely missing."""
    if takes_body():
        json_body()


def json_body() -> dict[str, Any]:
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
    return body


class JsonRequest(Request):
    def on_json_loading_failed(self, e: ValueError | None) -> NoReturn:
        abort(400, f"The body isn't valid JSON in UTF-8: {e}.")
