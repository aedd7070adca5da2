"""A generator that is loaded when first asked, and left alone for a while when it fails."""

import logging
from collections.abc import Callable, Iterator
from threading import Lock
from time import monotonic

from attnio.replies.brief import Brief, Generator
from graph_store.errors import InvalidInputError, UnavailableError

PAUSE_AFTER_LOAD = 600.0
SHORTEST_PAUSE = 2.0
PAUSE_PER_SECOND_LOST = 5
"""A refused connection costs nothing and is soon tried again. A full wait is not."""

log = logging.getLogger("attnio")


class WrongSettingError(UnavailableError):
    """The generator's server is up, and its address, its key or the model's name is wrong."""


class OnDemand:
    def __init__(self, name: str, load: Callable[[], Generator]) -> None:
        """`load` raises `UnavailableError` if the model can't be had."""
        self.name = name
        self._load = load
        self._generator: Generator | None = None
        self._failure: str | None = None
        self._failures = 0
        self._pause = self._resume = 0.0
        self._loading = Lock()
        self._state = Lock()

    def candidates(self, brief: Brief) -> Iterator[str]:
        generator, started = self.loaded(), monotonic()
        try:
            for text in generator.candidates(brief):
                self._failure = None
                yield text
            self._failure = None
        except UnavailableError as error:
            self._fail(error, started)
            raise

    def loaded(self) -> Generator:
        """The generator itself. During a pause, raises at once."""
        failures = self._admit()
        with self._loading:
            if self._generator is None:
                if self._failures > failures:  # The load failed while this request waited.
                    raise UnavailableError(self._failure)
                started = monotonic()
                try:
                    self._generator, self._failure = self._load(), None
                except UnavailableError as error:
                    self._fail(error, started)
                    raise
            return self._generator

    def verify(self, trial: Brief) -> None:
        """Load and write now. A wrong setting is an error, and a server that is down is not."""
        started = monotonic()
        try:
            with self._loading:
                self._generator = self._generator or self._load()
            started = monotonic()
            next(iter(self._generator.candidates(trial)), None)
        except UnavailableError as error:
            if self._generator is None or isinstance(error, WrongSettingError):
                raise InvalidInputError(str(error)) from error
            self._fail(error, started)

    def _admit(self) -> int:
        with self._state:
            if self._failure is not None:
                if monotonic() < self._resume:
                    raise UnavailableError(self._failure)
                self._resume = monotonic() + self._pause  # Only this request tries again.
            return self._failures

    def _fail(self, error: UnavailableError, started: float) -> None:
        shortest = PAUSE_AFTER_LOAD if self._generator is None else SHORTEST_PAUSE
        with self._state:
            self._pause = max(shortest, PAUSE_PER_SECOND_LOST * (monotonic() - started))
            self._resume = monotonic() + self._pause
            self._failures += 1
            if self._failure != str(error):
                log.warning("%s Until it works, the next generator writes the replies.", error)
            self._failure = str(error)
