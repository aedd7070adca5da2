"""Who makes a change and why, as a request says it."""

from typing import cast

from flask import request
from pydantic import Field

from attnio.curation.curator import Signing
from attnio.validation import checked
from graph_store.curation.edits import Short, Signed

DEFAULT_WHO = "http"


class Signature(Signed):
    key: Short | None = Field(default=None, description="Or the header `Idempotency-Key`.")
    dry_run: bool = Field(default=False, description="Say what would change, and change nothing.")


def signing() -> Signing:
    """From the body, the query and the headers alike, so that a dry run is never overlooked."""
    body = request.get_json(silent=True, force=True)
    given = {"key": request.headers.get("Idempotency-Key"), **request.args.to_dict()}
    if isinstance(body, dict):
        given |= {name: body[name] for name in Signature.model_fields if name in body}
    signature = checked(Signature, **given)
    return cast(Signing, dict(signature) | {"who": signature.who or DEFAULT_WHO})
