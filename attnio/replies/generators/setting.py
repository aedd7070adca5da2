"""Which model writes the replies, and where it runs."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TypedDict
from urllib.parse import urlsplit

from graph_store.errors import InvalidInputError

PLAIN = "plain"
TUNED = "tuned"
TIMEOUT = 10.0
MAX_TIMEOUT = 600

_MODEL = "--generator or ATTNIO_GENERATOR"
_URL = "--generator-url or ATTNIO_GENERATOR_URL"
_HUB_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_PRINTABLE = re.compile(r"[!-~]+")


class GeneratorOptions(TypedDict, total=False):
    """The keyword arguments. None takes the environment's value, and "" the default."""

    generator: str | Path | None
    generator_url: str | None
    generator_key: str | None
    generator_timeout: float | str | None


@dataclass(frozen=True)
class GeneratorSetting:
    model: str | None = None
    url: str | None = None
    key: str | None = field(default=None, repr=False)
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        # No message repeats a URL or the key: either may be a secret in the wrong place.
        if self.model and "://" in self.model:
            raise InvalidInputError(f"{_MODEL} names a model. Its server's address is {_URL}.")
        if self.url:
            _check_url(self.url)
        if self.url and not self.model:
            raise InvalidInputError(f"{_URL} is set, so name the server's model with {_MODEL}.")
        if self.key and not _PRINTABLE.fullmatch(self.key):
            raise InvalidInputError("ATTNIO_GENERATOR_KEY must be ASCII, with no spaces.")
        if self.own_model and not self.url:
            _check_local(self.own_model)

    @property
    def own_model(self) -> str | None:
        return None if self.model in (PLAIN, TUNED) else self.model


def seconds(given: float | str) -> float:
    try:
        if 0 < float(given) <= MAX_TIMEOUT:
            return float(given)
    except ValueError:
        pass
    raise InvalidInputError(
        "--generator-timeout or ATTNIO_GENERATOR_TIMEOUT is a number of seconds, "
        f"over 0 and at most {MAX_TIMEOUT}, not {given!r}."
    )


def public_name(model: str) -> str:
    """What a reply calls the model. Clients don't learn where its folder is."""
    return PurePath(model).name or model if model.startswith(("/", "~", ".")) else model


def _check_local(model: str) -> None:
    if not _HUB_NAME.fullmatch(model) and not Path(model).expanduser().is_dir():
        raise InvalidInputError(
            f"{_MODEL}: {model!r} is neither a folder nor a Hugging Face name. "
            f"For a model on a server, also set {_URL}."
        )


def _check_url(url: str) -> None:
    if any(mark in url for mark in "@?#"):
        raise InvalidInputError(
            f"Take the login, query or fragment out of {_URL}. A key goes in ATTNIO_GENERATOR_KEY."
        )
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not _PRINTABLE.fullmatch(url):
        raise InvalidInputError(f"{_URL} must be a URL such as http://localhost:11434/v1.")
