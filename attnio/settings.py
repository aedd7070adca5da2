"""Every setting, from arguments first and the environment second."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, Unpack

from platformdirs import user_data_path

from attnio.replies.generators.setting import TIMEOUT, GeneratorOptions, GeneratorSetting, seconds
from graph_store.errors import InvalidInputError

DEVICES = ("auto", "cpu", "cuda")
SCHEMES = tuple(f"{name}{tls}://" for name in ("bolt", "neo4j") for tls in ("", "+s", "+ssc"))


@dataclass(frozen=True)
class Settings:
    home: Path
    db: str | None
    device: str
    username: str | None
    password: str | None = field(repr=False)
    token: str | None = field(repr=False)
    generator: GeneratorSetting

    @classmethod
    def resolve(
        cls,
        home: Path | str | None = None,
        db: str | None = None,
        device: str | None = None,
        **generator: Unpack[GeneratorOptions],
    ) -> Self:
        """An empty `db` means the embedded store, whatever the environment says."""
        folder = home or _variable("ATTNIO_HOME") or user_data_path("attnio", appauthor=False)
        return cls(
            home=Path(folder).expanduser().absolute(),
            db=(_variable("ATTNIO_DB") if db is None else db) or None,
            device=device or "auto",
            username=_variable("NEO4J_USERNAME"),
            password=_variable("NEO4J_PASSWORD"),
            token=(_variable("ATTNIO_TOKEN") or "").strip() or None,
            generator=_generator(**generator),
        )

    def __post_init__(self) -> None:
        if self.home.exists() and not self.home.is_dir():
            raise InvalidInputError(f"{self.home} is a file. Give a folder as the home.")
        if self.device not in DEVICES:
            raise InvalidInputError(f"The device must be auto, cpu or cuda, not {self.device!r}.")
        # Neither message repeats the URL, which may hold a password.
        if self.db and not self.db.startswith(SCHEMES):
            raise InvalidInputError(
                "--db or ATTNIO_DB must be a bolt:// or neo4j:// URL. "
                "Leave it unset to use the embedded store."
            )
        if self.db and "@" in self.db:
            raise InvalidInputError(
                "Take the user and password out of the database's URL, "
                "and set NEO4J_USERNAME and NEO4J_PASSWORD instead."
            )

    @property
    def store(self) -> Path | str:
        return self.db or self.home / "graph"

    @property
    def models(self) -> Path:
        return self.home / "models"

    @property
    def token_file(self) -> Path:
        return self.home / "token"

    def access_token(self) -> str:
        """The token that was set, else the home's own, which is made on first use."""
        return self.token or _kept_token(self.token_file)


def _variable(name: str) -> str | None:
    return os.environ.get(name) or None


def _generator(
    generator: str | Path | None = None,
    generator_url: str | None = None,
    generator_key: str | None = None,
    generator_timeout: float | str | None = None,
) -> GeneratorSetting:
    return GeneratorSetting(
        model=_given(generator, _variable("ATTNIO_GENERATOR")),
        url=_given(generator_url, _variable("ATTNIO_GENERATOR_URL")),
        key=_given(generator_key, _variable("ATTNIO_GENERATOR_KEY")),
        timeout=seconds(
            _given(generator_timeout, _variable("ATTNIO_GENERATOR_TIMEOUT")) or TIMEOUT
        ),
    )


def _given(argument: object, variable: str | None) -> str | None:
    return (variable or "" if argument is None else str(argument)).strip() or None


def _kept_token(file: Path) -> str:
    from filelock import FileLock

    file.parent.mkdir(parents=True, exist_ok=True)
    # Workers that start together must all end up with the same token.
    with FileLock(file.with_suffix(".lock")):
        file.touch(mode=0o600)
        file.chmod(0o600)
        if not (token := file.read_text().strip()):
            token = secrets.token_urlsafe(32)
            file.write_text(f"{token}\n")
    return token
