"""A file that appears whole or not at all."""

import gzip
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from graph_store.errors import ConflictError, InvalidInputError

Destination = str | Path | IO[bytes]
"""A path, or a file that is open for writing bytes."""


@contextmanager
def written(destination: Destination, overwrite: bool) -> Iterator[IO[bytes]]:
    """A temporary file that takes the path's place at the end. `.gz` is gzipped."""
    if not isinstance(destination, str | Path):
        yield destination
        return
    path = Path(destination).resolve()
    _check_free(path, overwrite)
    partial = path.with_name(f".attnio-{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if path.exists():
                shutil.copymode(path, partial)  # A private file stays so.
            if str(destination).lower().endswith(".gz"):
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                    yield cast(IO[bytes], packed)
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())
        _check_free(path, overwrite)
        partial.replace(path)
    except OSError as error:
        raise InvalidInputError(
            f"{destination}: can't be written ({error.strerror or error}). "
            "Check the folder and its free room. Nothing was written."
        ) from error
    finally:
        if partial.exists():
            partial.unlink()


def _check_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise InvalidInputError(f"{path} is a folder or a device. Give a file's name.")
    if path.exists() and not overwrite:
        raise ConflictError(f"{path} exists. Choose another name, or pass --overwrite.")
