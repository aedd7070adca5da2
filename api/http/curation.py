"""The routes that edit the graph, and its history."""

from typing import Any

from flask import Response
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, Field

from api.http.bodies import as_json, upload
from api.http.operations import file_of, read, write
from api.http.signing import Signature, signing
from attnio import AttnIO, Change, ChangePage, Edited, Imported
from attnio.curation.history import ChangeQuery
from graph_store.curation import edits
from graph_store.curation.edits import Edits, End, Name, Weight

_LINES = "application/jsonl"


class WithId(BaseModel):
    id: str = Field(description="16 hexadecimal digits.")


class ChangeId(BaseModel):
    id: int


class NewFact(edits.Add, Signature):
    pass


class FactPatch(Signature):
    """With a head, relation or tail it is corrected, and with only a weight reweighted."""

    head: End | None = None
    relation: Name | None = None
    tail: End | None = None
    weight: Weight | None = None


class NewEntity(edits.Create, Signature):
    pass


class EntityPatch(edits.Labels, Signature):
    name: Name | None = None


class Merger(Signature):
    into: End


class Wording(edits.Word, Signature):
    pass


class Batch(Signature):
    edits: Edits


class Importing(BaseModel, extra="forbid"):
    dry_run: bool = False


def _given(body: Signature) -> dict[str, Any]:
    return body.model_dump(exclude=set(Signature.model_fields), exclude_unset=True)


def add_editing(app: OpenAPI, io: AttnIO) -> None:
    def make(*batch: Any) -> Response:
        return as_json(io.curation.apply(batch, **signing()))

    @app.post("/v1/facts", **write("add_fact", Edited))
    def add_fact(body: NewFact) -> Response:
        """Add a fact."""
        return make({"op": "add", **_given(body)})

    @app.delete("/v1/facts/<id>", **write("retract_fact", Edited))
    def retract_fact(path: WithId, query: Signature) -> Response:
        """Retract a fact."""
        return make({"op": "retract", "fact": path.id})

    @app.post("/v1/facts/<id>/restore", **write("restore_fact", Edited))
    def restore_fact(path: WithId, query: Signature) -> Response:
        """Restore a retracted fact."""
        return make({"op": "restore", "fact": path.id})

    @app.post("/v1/facts/<id>/allow", **write("allow_fact", Edited))
    def allow_fact(path: WithId, query: Signature) -> Response:
        """Let answers use a fact that is flagged as offensive."""
        return make({"op": "allow", "fact": path.id})

    @app.patch("/v1/facts/<id>", **write("change_fact", Edited))
    def change_fact(path: WithId, body: FactPatch) -> Response:
        """Correct or reweight a fact."""
        op = "reweight" if _given(body).keys() == {"weight"} else "correct"
        return make({"op": op, "fact": path.id, **_given(body)})

    @app.post("/v1/entities", **write("create_entity", Edited))
    def create_entity(body: NewEntity) -> Response:
        """Create an entity."""
        return make({"op": "create", **_given(body)})

    @app.patch("/v1/entities/<id>", **write("change_entity", Edited))
    def change_entity(path: WithId, body: EntityPatch) -> Response:
        """Rename an entity, or edit its aliases and types."""
        labels = {name: value for name, value in _given(body).items() if name != "name"}
        label = {"op": "label", "entity": path.id, **labels}
        if body.name is None:
            return make(label)
        return make({"op": "rename", "entity": path.id, "name": body.name}, *[label] * bool(labels))

    @app.post("/v1/entities/<id>/merge", **write("merge_entity", Edited))
    def merge_entity(path: WithId, body: Merger) -> Response:
        """Merge an entity into another."""
        return make({"op": "merge", "entity": path.id, "into": body.into})

    @app.post("/v1/wordings", **write("word_relation", Edited))
    def word_relation(body: Wording) -> Response:
        """Give a relation its wording."""
        return make({"op": "word", **_given(body)})

    @app.post("/v1/changes", **write("apply_edits", Edited))
    def apply_edits(body: Batch) -> Response:
        """Apply a batch of edits, whole or not at all."""
        return make(*body.edits)

    @app.post("/v1/changes/<int:id>/undo", **write("undo", Edited))
    def undo(path: ChangeId, query: Signature) -> Response:
        """Undo a change."""
        return as_json(io.curation.undo(path.id, **signing()))


def add_history(app: OpenAPI, io: AttnIO) -> None:
    @app.get("/v1/changes", **read("changes", ChangePage, 404, 422))
    def changes(query: ChangeQuery) -> Response:
        """List changes, latest first."""
        return as_json(io.curation.changes(**dict(query)))

    @app.get("/v1/changes/<int:id>", **read("change", Change, 404))
    def change(path: ChangeId) -> Response:
        """Get one change."""
        return as_json(io.curation.change(path.id))

    @app.get("/v1/changes/export", **read("export_changes", file_of(_LINES)))
    def export_changes() -> Response:
        """Get every edit, as a file that applies to another store."""
        saved_as = {"Content-Disposition": 'attachment; filename="changes.jsonl"'}
        return Response(io.curation.export_changes(), headers=saved_as, mimetype=_LINES)

    @app.post(
        "/v1/changes/import",
        request_body=file_of(_LINES),
        **write("import_changes", Imported),
    )
    def import_changes(query: Importing) -> Response:
        """Apply such a file, whole or not at all."""
        return as_json(io.curation.import_changes(upload().read(), dry_run=query.dry_run))
