"""A file that appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from graph_store.errors import ConflictError, InvalidInputError

Destination = str | Path | IO[bytes]
"""A path, or a file that is open for writing bytes."""


@contextmanager
def written(
    destination: Destination, overwrite: bool, *, flag: str = "--overwrite", private: bool = False
) -> Iterator[IO[bytes]]:
    """A temporary file that takes the path's place at the end."""
    if not isinstance(destination, str | Path):
        yield destination
        return
    path = Path(destination).expanduser().resolve()
    _check_free(path, overwrite, flag)
    partial = path.with_name(f".attnio-{secrets.token_hex(4)}.partial")
    try:
        partial.touch(0o600 if private else 0o666, exist_ok=False)
        with partial.open("wb") as file:
            if path.exists() and not private:
                shutil.copymode(path, partial)  # A private file stays so.
            yield file
            file.flush()
            os.fsync(file.fileno())
        _check_free(path, overwrite, flag)
        partial.replace(path)
    except OSError as error:
        raise InvalidInputError(
            f"{destination}: can't be written ({error.strerror or error}). "
            "Check the folder, and the free room there and in TMPDIR. Nothing was written."
        ) from error
    finally:
        if partial.exists():
            partial.unlink()


def _check_free(path: Path, overwrite: bool, flag: str) -> None:
    if path.exists() and not path.is_file():
        raise InvalidInputError(f"{path} is not a file. Give a file's name.")
    if path.exists() and not overwrite:
        raise ConflictError(f"{path} exists. Choose another name, or pass {flag}.")
