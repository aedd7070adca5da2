"""The Flask application."""

from importlib.metadata import version

from flask_openapi.openapi import OpenAPI

from api.http.access import Access
from api.http.backup import add_backup
from api.http.bodies import MAX_BODY, JsonRequest, check_body
from api.http.curation import add_editing, add_history
from api.http.feedback import add_feedback
from api.http.files import add_files
from api.http.page import add_page
from api.http.problems import Problem, handle_errors, invalid_request
from api.http.review import add_review
from api.http.routes import add_answering, add_browsing, add_chat, add_operations
from attnio import AttnIO


def create_app(io: AttnIO, *, loopback_host: str | None = None) -> OpenAPI:
    """Only a caller that itself bound to loopback may pass `loopback_host`, which opens reads."""
    app = OpenAPI(
        __name__,
        info={"title": "AttnIO", "version": version("attnio")},
        security_schemes={"token": {"type": "http", "scheme": "bearer"}},
        validation_error_model=Problem,
        validation_error_callback=invalid_request,
        # Only for the document: the library adds a response of its own shape to each route that
        # lacks this status, and 500 is the one that all of ours declare.
        validation_error_status=500,
        doc_ui=False,
        static_folder=None,
    )
    app.openapi_version = "3.1.0"  # Nothing here needs 3.2, which fewer client generators read.
    app.request_class = JsonRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.before_request(Access(io.settings.access_token(), loopback_host).check)
    app.before_request(check_body)
    handle_errors(app)
    for add_routes in (
        add_answering,
        add_chat,
        add_browsing,
        add_editing,
        add_history,
        add_review,
        add_feedback,
        add_files,
        add_backup,
        add_operations,
    ):
        add_routes(app, io)
    add_page(app)
    return app
