"""Who makes a change and why, as a request says it."""

from typing import Any

from flask import request
from pydantic import BaseModel, Field

from api.http.bodies import json_body, takes_body
from attnio.validation import checked
from graph_store.curation.edits import Short, Signed

DEFAULT_WHO = "http"


class Signature(Signed):
    key: Short | None = Field(default=None, description="Or the header `Idempotency-Key`.")
    dry_run: bool = Field(default=False, description="Say what would change, and change nothing.")


class Remover(BaseModel, extra="forbid"):
    """For a removal that is no edit, and so has no dry run."""

    who: Short = DEFAULT_WHO


def signing(shape: type[Signature] = Signature) -> Any:
    """From the body, the query and the headers alike, so that a dry run is never overlooked.

    `shape` is that of a body that may be left out.
    """
    body = json_body() if request.get_data() else {}
    if takes_body():  # Its route has checked the other fields.
        body = {name: body[name] for name in shape.model_fields.keys() & body.keys()}
    given = {"who": DEFAULT_WHO, "dry_run": False}
    for part in ({"key": request.headers.get("Idempotency-Key")}, request.args.to_dict(), body):
        given |= checked(shape, **part).model_dump(exclude_defaults=True)
    return given
