"""The routes. Each one's docstring is its summary in the OpenAPI document."""

from typing import Any, Literal

from flask import Response
from flask_openapi.models.media_type import MediaType
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, Field

import attnio
from api.http.bodies import as_json
from api.http.chat.completion import ChatCompletion
from api.http.chat.models import MODELS, ChatModel, ChatModels
from api.http.chat.request import ChatRequest
from api.http.operations import BAD_BODY, public, read
from api.http.problems import log, problem
from attnio import AttnIO, EntityInfo, FactPage, GraphStats, Query, Ranking, SearchResults
from attnio.browsing import FactInfo, Paging, Relations, Search
from attnio.connections import ConnectionQuery, Connections
from attnio.explaining.schema import ExplainQuery, Explanation
from attnio.groups import FactGroups, GroupQuery
from attnio.openers import Openers

_EVENTS = "text/event-stream"


class EntityId(BaseModel):
    id: str = Field(description="16 hexadecimal digits.")


class ModelId(BaseModel):
    id: str = Field(description="A name from `/v1/models`.")


class Health(BaseModel):
    status: Literal["ok"]


class Document(BaseModel, extra="allow"):
    openapi: str


def add_answering(app: OpenAPI, io: AttnIO) -> None:
    @app.post("/v1/paths", **read("paths", Ranking, *BAD_BODY))
    def paths(body: Query) -> Response:
        """Rank the paths that belong in the next turn."""
        return as_json(io.paths(**dict(body)))

    @app.post("/v1/respond", **read("respond", attnio.Response, *BAD_BODY))
    def respond(body: Query) -> Response:
        """Rank the paths, and reply from them."""
        return as_json(io.respond(**dict(body)))

    @app.post("/v1/explain", **read("explain", Explanation, *BAD_BODY, 409))
    def explain(body: ExplainQuery) -> Response:
        """Rank the paths, and give the attention that ranked them."""
        return as_json(io.explain(**dict(body)))

    @app.get("/v1/openers", **read("openers", Openers))
    def openers() -> Response:
        """Get example first turns for this graph."""
        return as_json(io.openers())


def add_chat(app: OpenAPI, io: AttnIO) -> None:
    route = "/v1/chat/completions"

    @app.post(route, **read("chat_completions", ChatCompletion, *BAD_BODY))
    def completions(body: ChatRequest) -> Response:
        """Reply to a chat client, in OpenAI's format."""
        query = body.query()
        completion = ChatCompletion.of(query, io.respond(**dict(query)))
        if not body.stream:
            return as_json(completion)
        events = completion.events(with_usage=body.with_usage)
        return Response(events, headers={"Cache-Control": "no-cache"}, mimetype=_EVENTS)

    # The decorator takes either a model or several media types, and not both.
    stream = MediaType.model_validate({"schema": {"type": "string"}})
    app.paths[route].post.responses["200"].content[_EVENTS] = stream

    @app.get("/v1/models", **read("models", ChatModels))
    def models() -> Response:
        """List the model that chat clients can choose."""
        return as_json(MODELS)

    @app.get("/v1/models/<id>", **read("model", ChatModel, 404))
    def model(path: ModelId) -> Response:
        """Get that model."""
        return as_json(MODELS.named(path.id))


def add_browsing(app: OpenAPI, io: AttnIO) -> None:
    @app.get("/v1/entities", **read("search", SearchResults, 422))
    def search(query: Search) -> Response:
        """Find entities by name."""
        return as_json(io.search(query.q, query.limit))

    @app.get("/v1/entities/<id>", **read("entity", EntityInfo, 404))
    def entity(path: EntityId) -> Response:
        """Get one entity."""
        return as_json(io.entity(path.id))

    @app.get("/v1/entities/<id>/facts", **read("facts", FactPage, 404, 422))
    def facts(path: EntityId, query: Paging) -> Response:
        """Get a page of an entity's facts, in both directions."""
        return as_json(io.facts(path.id, **dict(query)))

    @app.get("/v1/entities/<id>/groups", **read("groups", FactGroups, 404, 422))
    def groups(path: EntityId, query: GroupQuery) -> Response:
        """Get an entity's facts by relation and direction."""
        return as_json(io.groups(path.id, **dict(query)))

    @app.get("/v1/facts/<id>", **read("fact", FactInfo, 404))
    def fact(path: EntityId) -> Response:
        """Get one fact, whatever its status."""
        return as_json(io.fact(path.id))

    @app.get("/v1/relations", **read("relations", Relations))
    def relations() -> Response:
        """List the relations, with their counts and wordings."""
        return as_json(io.relations())

    @app.get("/v1/connections", **read("connections", Connections, 404, 409, 422))
    def connections(query: ConnectionQuery) -> Response:
        """Find the shortest paths between two entities."""
        return as_json(io.connections(**dict(query)))

    @app.get("/v1/stats", **read("stats", GraphStats))
    def stats() -> Response:
        """Count entities, facts and each source's facts."""
        return as_json(io.stats())


def add_operations(app: OpenAPI, io: AttnIO) -> None:
    @app.get("/healthz", **public("healthz", Health))
    def healthz() -> Response:
        """Check that the process is up."""
        return as_json(Health(status="ok"))

    @app.get("/readyz", **public("readyz", Health, 503))
    def readyz() -> Response:
        """Check that the database answers."""
        try:
            io.stats()
        except attnio.UnavailableError as error:
            # Anyone may call this route, and the cause names the database's address.
            log.warning("Not ready: %s", error)
            return problem(503, "The database can't be reached. The server's log says why.")
        return as_json(Health(status="ok"))

    @app.get("/openapi.json", **read("openapi", Document))
    def openapi() -> dict[str, Any]:
        """Get the OpenAPI document."""
        return app.api_doc
