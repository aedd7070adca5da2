"""The HTTP API: routes, access, problem documents and the server."""
