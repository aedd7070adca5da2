"""The routes for users' marks on paths."""

from flask import Response, request
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, Field

from api.http.bodies import as_json
from api.http.operations import BAD_BODY, write
from api.http.signing import DEFAULT_WHO, Remover
from attnio import AttnIO
from attnio.feedback import FeedbackPage, FeedbackQuery, Marked, NewMark


class MarkId(BaseModel):
    id: str = Field(description="What adding the mark gave.")


def add_feedback(app: OpenAPI, io: AttnIO) -> None:
    @app.post("/v1/feedback", **write("add_feedback", Marked, *BAD_BODY))
    def add(body: NewMark) -> Response:
        """Mark a path good or bad. This stores the dialogue."""
        key = body.key or request.headers.get("Idempotency-Key")
        signed = body.model_copy(update={"who": body.who or DEFAULT_WHO, "key": key})
        return as_json(io.feedback.add(**dict(signed)))

    # It gives dialogues, so it needs the token as a write does.
    @app.get("/v1/feedback", **write("feedback", FeedbackPage))
    def list_marks(query: FeedbackQuery) -> Response:
        """List marks with their dialogues, latest first."""
        return as_json(io.feedback.list(**dict(query)))

    @app.delete("/v1/feedback/<id>", **write("remove_feedback", Marked))
    def remove(path: MarkId, query: Remover) -> Response:
        """Remove a mark and its dialogue."""
        return as_json(io.feedback.remove(path.id, who=query.who))
