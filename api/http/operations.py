"""How a route is declared in the OpenAPI document."""

from typing import Any

from pydantic import BaseModel

from api.http.problems import documented

BAD_BODY = (400, 413, 415, 422)
_TOKEN: dict[str, list[str]] = {"token": []}


def public(name: str, gives: type[BaseModel] | dict[str, Any], *problems: int) -> dict[str, Any]:
    return {"operation_id": name, "responses": {200: gives, **documented(*problems, 500)}}


def read(name: str, gives: type[BaseModel] | dict[str, Any], *problems: int) -> dict[str, Any]:
    # The empty requirement says that the token is optional, as it is for reads on loopback.
    return {**public(name, gives, *problems, 401, 403, 503), "security": [_TOKEN, {}]}


def write(name: str, gives: type[BaseModel] | dict[str, Any], *problems: int) -> dict[str, Any]:
    return {
        **public(name, gives, *problems, *BAD_BODY, 401, 403, 404, 409, 503),
        "security": [_TOKEN],
    }


def file_of(*media_types: str) -> dict[str, Any]:
    """A response or a request body that is a file."""
    content = {media_type: {"schema": {"type": "string"}} for media_type in media_types}
    return {"description": "The file.", "content": content}
