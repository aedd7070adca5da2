"""Every error as an RFC 9457 problem document."""

import logging
import re
import traceback
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, has_request_context, request
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from attnio import (
    AmbiguousError,
    AttnIOError,
    ConflictError,
    InvalidInputError,
    NotFoundError,
    UnavailableError,
)
from attnio.validation import explain

MEDIA_TYPE = "application/problem+json"

_STATUSES = {InvalidInputError: 422, NotFoundError: 404, ConflictError: 409, UnavailableError: 503}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}
# With OpenAI's other routes, and without /v1, so that a client that is set up wrongly is told.
_OPENAI_ROUTE = re.compile(r"(/v1)*/(chat/completions|completions|embeddings|models|responses)\b")

log = logging.getLogger("attnio")


class ChatError(BaseModel):
    message: str
    type: str
    code: str


class Problem(BaseModel):
    type: str
    title: str
    status: int
    detail: str = Field(description="What is wrong, and what to do.")
    change: int | None = Field(default=None, description="The change that is in the way.")
    ids: list[str] | None = Field(default=None, description="The entities that a name could mean.")
    error: ChatError | None = Field(default=None, description="The same, for chat clients.")


def problem(status: int, detail: str, **members: Any) -> Response:
    document = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail.encode(errors="backslashreplace").decode(),
        **members,
    )
    if has_request_context() and _OPENAI_ROUTE.match(request.path):
        document.error = ChatError(
            message=document.detail,
            type="invalid_request_error" if status < 500 else "server_error",
            code=HTTPStatus(status).name.lower(),
        )
    return Response(
        document.model_dump_json(exclude_none=True),
        status,
        _HEADERS.get(status),
        mimetype=MEDIA_TYPE,
    )


def documented(*statuses: int) -> dict[Any, Any]:
    """The OpenAPI responses for these statuses."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"content": content} for status in statuses}


def invalid_request(error: ValidationError) -> Response:
    return problem(422, explain(error))


def handle_errors(app: Flask) -> None:
    app.register_error_handler(AttnIOError, _ours)
    app.register_error_handler(HTTPException, _http)
    app.register_error_handler(NotFound, _no_route)
    app.register_error_handler(MethodNotAllowed, _wrong_method)
    app.register_error_handler(Exception, _unexpected)


def _ours(error: AttnIOError) -> Response:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500)
    change = error.change if isinstance(error, ConflictError) else None
    ids = error.ids if isinstance(error, AmbiguousError) else None
    return problem(status, str(error), change=change, ids=ids)


def _http(error: HTTPException) -> Response:
    return problem(error.code or 500, error.description or error.name)


def _no_route(error: NotFound) -> Response:
    return problem(404, f"There is no route {request.path:.200}. /openapi.json lists them.")


def _wrong_method(error: MethodNotAllowed) -> Response:
    allowed = sorted(error.valid_methods or ())
    usual = " or ".join(method for method in allowed if method not in ("HEAD", "OPTIONS"))
    response = problem(405, f"This route doesn't take {request.method:.20}. Use {usual}.")
    response.allow.update(allowed)
    return response


def _unexpected(error: Exception) -> Response:
    # An exception's message may quote the dialogue, so only its type and frames are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s %s\n%s", type(error).__name__, request.method, request.url_rule, frames)
    return problem(500, "This is a fault in AttnIO. Please report it, with the server's log.")
