"""Our own server: waitress, on a socket that we bind."""

import atexit
import errno
import gc
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_address

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from api.http.app import create_app
from api.http.bodies import MAX_UPLOAD, TOO_LARGE
from api.http.problems import problem
from attnio import AttnIO, ConflictError, InvalidInputError

THREADS = 8
# Waitress hangs up past this size, and a client that is still sending then misses the 413.
# So a body that is only somewhat too large is spooled to disk, and refused by the application.
MAX_SPOOLED = 2 * MAX_UPLOAD


class _ProblemTask(ErrorTask):
    """The requests that waitress refuses by itself get problem documents too."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]  # The stubs mistype `request`.
        response = problem(error.code, TOO_LARGE if error.code == 413 else error.body)
        self.status = response.status
        self.response_headers = [*self.response_headers, *response.headers]
        self.content_length = len(response.data)
        self.set_close_on_finish()
        self.write(response.data)


class _Channel(HTTPChannel):
    error_task_class = _ProblemTask


class Listener:
    """An address, claimed before the slow start so that a taken port is reported at once."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        with self._explained():
            # IPv4 first: it is what most clients try for a name that has both.
            family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
            self._socket = socket.socket(family)
            try:
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                self._socket.bind(address)
            except OSError:
                self.close()
                raise
        bound, self._port = self._socket.getsockname()[:2]
        self._address = ip_address(bound)
        self.loopback = self._address.is_loopback

    @property
    def url(self) -> str:
        host = "localhost" if self._address.is_unspecified else self._host
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"

    def serve(self, io: AttnIO, ready: Callable[[], None]) -> None:
        """Warm up, call `ready`, and answer until SIGTERM or Ctrl-C."""
        # It warns whenever a request has to wait, which is ordinary for a CPU-bound model.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        with _until_stopped(), io.shared():
            io.warm()
            gc.freeze()  # Or each full collection walks every object of torch's, mid-request.
            atexit.register(gc.unfreeze)  # Or its extensions report leaks on the way out.
            with closing(self._listen(io)) as server:
                ready()
                server.run()  # On an interrupt, it lets running requests finish.

    def close(self) -> None:
        self._socket.close()

    def _listen(self, io: AttnIO) -> BaseWSGIServer:
        app = create_app(io, loopback_host=self._host.lower() if self.loopback else None)
        with self._explained():
            server = create_server(
                app,
                sockets=[self._socket],
                threads=THREADS,
                ident="attnio",
                max_request_body_size=MAX_SPOOLED,
            )
        assert isinstance(server, BaseWSGIServer)
        server.channel_class = _Channel
        return server

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise ConflictError(
                    f"Port {self._port} on {self._host} is already in use. "
                    "Stop what is using it, or choose another with --port."
                ) from error
            raise InvalidInputError(
                f"Can't listen on {self._host}, port {self._port}: "
                f"{getattr(error, 'strerror', error)}. Check --host and --port."
            ) from error


@contextmanager
def _until_stopped() -> Iterator[None]:
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, previous)
