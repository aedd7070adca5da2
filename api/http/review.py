"""The routes of the review queue."""

from typing import Any

from flask import Response
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, Field

from api.http.bodies import as_json
from api.http.operations import BAD_BODY, read, write
from api.http.signing import Signature, signing
from attnio import AttnIO, Edited, Proposed, ReviewPage
from attnio.review.items import Passage, ReviewQuery
from graph_store.curation.edits import Id


class Item(BaseModel):
    id: str


class Acceptance(Signature):
    into: Id | None = Field(default=None, description="Which of two duplicates stays.")


class Rejection(Signature):
    fact: Id | None = Field(default=None, description="Which fact of a contradiction to retract.")


def _deciding(name: str, shape: type[Signature]) -> dict[str, Any]:
    """The body may be left out, which flask-openapi can't declare by itself."""
    body = {"content": {"application/json": {"schema": shape.model_json_schema()}}}
    return {"request_body": body | {"required": False}, **write(name, Edited)}


def add_review(app: OpenAPI, io: AttnIO) -> None:
    @app.get("/v1/review", **read("review", ReviewPage, 422))
    def review(query: ReviewQuery) -> Response:
        """List the review queue, the most important first."""
        return as_json(io.review.list(**dict(query)))

    @app.post("/v1/review/<id>/accept", **_deciding("accept_item", Acceptance))
    def accept(path: Item, query: Signature) -> Response:
        """Say that an item belongs in the graph as shown."""
        return as_json(io.review.accept(path.id, **signing(Acceptance)))

    @app.post("/v1/review/<id>/reject", **_deciding("reject_item", Rejection))
    def reject(path: Item, query: Signature) -> Response:
        """Say that it doesn't."""
        return as_json(io.review.reject(path.id, **signing(Rejection)))

    @app.post("/v1/proposals", **write("propose", Proposed, *BAD_BODY))
    def propose(body: Passage) -> Response:
        """Put the facts that a text states on the queue."""
        signed = signing()
        return as_json(io.review.propose(body.text, who=signed["who"], dry_run=signed["dry_run"]))
