"""Who may call what. A route needs the token unless it is listed here, or is a local read."""

import hmac
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import abort, request

PUBLIC = frozenset({"/", "/page/<path:name>", "/healthz", "/readyz"})
READS_BY_POST = frozenset({"/v1/paths", "/v1/respond", "/v1/explain", "/v1/chat/completions"})
PRIVATE_READS = ("/v1/backup", "/v1/feedback")
"""These, and the routes under them, give users' dialogues. They need the token even on loopback."""


@dataclass(frozen=True)
class Access:
    token: str = field(repr=False)
    loopback_host: str | None
    """The host that our own server bound to, if that is loopback. Reads then need no token."""

    def check(self) -> None:
        rule = request.url_rule.rule if request.url_rule else None
        if rule in PUBLIC or self._has_token():
            return
        if self.loopback_host is not None:
            self._refuse_other_sites()
            if _is_open_read(rule):
                return
        abort(
            401,
            "Send the header 'Authorization: Bearer TOKEN'. The token is the server's "
            "ATTNIO_TOKEN or, if that is unset, in the file 'token' in its home folder.",
        )

    def _has_token(self) -> bool:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        sent = given.strip().encode("latin-1", "replace")  # WSGI decodes headers as Latin-1.
        return scheme.lower() == "bearer" and hmac.compare_digest(sent, self.token.encode())

    def _refuse_other_sites(self) -> None:
        """Any web page can make a browser call loopback, directly or by rebinding its own name."""
        host = request.headers.get("Host", "localhost").lower()
        if not self._is_local(host):
            abort(403, "The Host header isn't this machine. Use localhost, or send the token.")
        origin = request.headers.get("Origin")
        if origin is not None and origin.lower() != f"{request.scheme}://{host}":
            abort(403, "The Origin header is another site's. Call from this one, or a server.")

    def _is_local(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", self.loopback_host) or ip_address(name).is_loopback
        except ValueError:
            return False


def _is_open_read(rule: str | None) -> bool:
    if rule is not None and rule.startswith(PRIVATE_READS):
        return False
    if rule is None or request.method in ("GET", "HEAD", "OPTIONS"):
        return True
    return request.method == "POST" and rule in READS_BY_POST
