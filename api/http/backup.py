"""Backup and restore. The backup is the body, never a path."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Response, abort, request, send_file
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel, Field

from api.http.bodies import as_json, upload
from api.http.operations import file_of, write
from api.http.signing import DEFAULT_WHO
from attnio import AttnIO
from attnio.backup.manifest import Restored

_ZIP = "application/zip"


class Restoring(BaseModel, extra="forbid"):
    force: bool = Field(default=False, description="Replace what the store holds.")


def add_backup(app: OpenAPI, io: AttnIO) -> None:
    # Declared as a write is, since it always needs the token.
    @app.get("/v1/backup", **write("backup", file_of(_ZIP)))
    def backup() -> Response:
        """Download a backup."""
        with ExitStack() as unsent:
            file = unsent.enter_context(TemporaryFile(prefix="attnio-backup-"))
            saved = io.backup(file)
            size = file.tell()
            file.seek(0)
            response = send_file(
                file, _ZIP, True, f"attnio-{saved.revision}.zip", conditional=False
            )
            response.content_length = size
            response.cache_control.no_store = True
            unsent.pop_all()
        return response

    @app.post("/v1/restore", request_body=file_of(_ZIP), **write("restore", Restored, 413, 415))
    def restore(query: Restoring) -> Response:
        """Restore the backup in the body, whole or not at all."""
        if request.mimetype.startswith("multipart/"):
            abort(415, "Send the file itself as the body, as `curl --data-binary @FILE` does.")
        return as_json(io.restore(upload(), query.force, who=DEFAULT_WHO))
