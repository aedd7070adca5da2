"""The real server, as `attnio` starts it."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx


@contextmanager
def running(command, stop, *options, folder=Path()):
    """A server in a process of its own, which must exit cleanly on the signal `stop`."""
    log = folder / "server.log"
    with log.open("w") as output:
        arguments = [sys.executable, "-m", "api", command, "--port", "0", *options]
        process = subprocess.Popen(
            arguments,
            stdout=output,
            stderr=output,
            # A test run in the background inherits a SIGINT that is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        deadline = time.monotonic() + 180
        while "Ready at " not in log.read_text():
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        url = log.read_text().split("Ready at ")[1].split()[0]
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
            yield http, log
        process.send_signal(stop)
        assert process.wait(30) == 0
        assert "Traceback" not in log.read_text()
    finally:
        process.kill()
        process.wait()
