"""The page: static files from the package, under a strict content security policy."""

from pathlib import Path

from flask import Flask, Response, send_from_directory

FOLDER = Path(__file__).parents[1] / "page"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Windows takes these from its registry, where .js is often text/plain, which no module may be.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def add_page(app: Flask) -> None:
    @app.route("/")
    @app.route("/page/<path:name>")
    def page(name: str = "index.html") -> Response:
        return send_from_directory(FOLDER, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response
