"""Files in and out, and the graph's shape. A file is the body, never a path or a URL."""

import os
from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Response, abort, request, send_file
from flask_openapi.openapi import OpenAPI
from pydantic import BaseModel

from api.http.bodies import as_json, upload
from api.http.operations import file_of, read, write
from api.http.signing import DEFAULT_WHO, Remover
from attnio import AttnIO, Loaded, Shape
from attnio.exporting import MEDIA_TYPES, ExportOptions
from attnio.loading import LoadFlags
from attnio.shape import ShapeOptions

_BYTES = "application/octet-stream"
_SOURCE = "/v1/sources/<path:name>"


class SourceName(BaseModel):
    name: str


def add_files(app: OpenAPI, io: AttnIO) -> None:
    @app.get("/v1/export", **read("export", file_of(*MEDIA_TYPES.values()), 404, 422))
    def export(query: ExportOptions) -> Response:
        """Download the graph, or a neighbourhood, as a file that loads back."""
        # By way of a file, so that an error has its status and a slow client holds up no writer.
        with ExitStack() as unsent:
            file = unsent.enter_context(TemporaryFile(prefix="attnio-export-"))
            exported = io.export(file, **dict(query))
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            name = f"attnio-{exported.revision}.{exported.format}"
            response = send_file(file, MEDIA_TYPES[exported.format], True, name, conditional=False)
            response.content_length = size
            unsent.pop_all()
        return response

    @app.get("/v1/shape", **read("shape", Shape, 422))
    def shape(query: ShapeOptions) -> Response:
        """Report components, hubs, orphans and relations."""
        return as_json(io.shape(query.limit))

    @app.post(_SOURCE, **write("load", Loaded, 413, 415), request_body=file_of(_BYTES))
    def load(path: SourceName, query: LoadFlags) -> Response:
        """Load the file in the body as this source."""
        if request.mimetype.startswith("multipart/"):
            abort(415, "Send the file itself as the body, as `curl --data-binary @FILE` does.")
        flags = dict(query.model_copy(update={"who": query.who or DEFAULT_WHO}))
        return as_json(io.load(upload(), source=path.name, **flags))

    @app.delete(_SOURCE, **write("unload", Loaded))
    def unload(path: SourceName, query: Remover) -> Response:
        """Retract a source."""
        return as_json(io.unload(path.name, who=query.who))
