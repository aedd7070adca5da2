"""Making a backup."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from attnio.backup import manifest
from attnio.backup.archive import pack
from attnio.backup.manifest import MANIFEST, TABLES, BackedUp, Manifest
from attnio.backup.models import model_files
from attnio.registry import Registry
from graph_store import tables
from graph_store.copying import FILES, copy_out
from graph_store.errors import ConflictError, InvalidInputError
from graph_store.store import Store


def back_up(
    store: Store, registry: Registry, file: Path | str | IO[bytes], *, force: bool
) -> BackedUp:
    if not isinstance(file, str | os.PathLike):
        return _write(store, registry, file)
    try:
        with _whole_file(Path(file).expanduser(), force) as out:
            return _write(store, registry, out)
    except OSError as error:
        raise InvalidInputError(
            f"{file} can't be written: {error.strerror or error}. Check its folder, and the free "
            "room there and in TMPDIR. No backup was written."
        ) from error


def _write(store: Store, registry: Registry, out: IO[bytes]) -> BackedUp:
    # By way of a folder, so that a slow destination holds up no writer.
    with TemporaryDirectory(prefix="attnio-backup-") as folder:
        models, active = model_files(registry)
        stats = copy_out(store, Path(folder))
        files = {f"{TABLES}/{name}": Path(folder, name) for name in FILES} | models
        with ZipFile(out, "w") as archive:
            about = Manifest(
                format=manifest.FORMAT,
                version=manifest.VERSION,
                store_format=tables.FORMAT,
                attnio=version("attnio"),
                created=datetime.now(UTC).replace(microsecond=0),
                revision=stats.revision,
                entities=stats.entities,
                facts=stats.facts,
                sources=dict(stats.sources),
                active=active,
                files=pack(archive, files),
            )
            archive.writestr(MANIFEST, about.model_dump_json(indent=2))
    return BackedUp(
        revision=about.revision, entities=about.entities, facts=about.facts, models=about.models
    )


@contextmanager
def _whole_file(path: Path, force: bool) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which gets its name once all of it is on the disk."""
    _check_vacant(path, force)
    path = path.resolve()
    with TemporaryDirectory(prefix=".attnio-backup-", dir=path.parent) as folder:
        draft = Path(folder, "unfinished")
        draft.touch(0o600)
        with draft.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        _check_vacant(path, force)
        draft.replace(path)


def _check_vacant(path: Path, force: bool) -> None:
    if not path.parent.is_dir():
        raise InvalidInputError(f"There is no folder {path.parent}. Make it, or choose another.")
    if path.exists() and not path.is_file():
        raise InvalidInputError(f"{path} is not a file. Give a file's name, such as backup.zip.")
    if path.exists() and not force:
        raise ConflictError(f"{path} exists. Choose another name, or pass --force to overwrite it.")
