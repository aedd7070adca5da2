"""Restoring a backup: all of it or nothing."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from attnio.backup.archive import Archive, damaged
from attnio.backup.manifest import TABLES, Restored
from attnio.backup.models import installing, missing_model
from attnio.registry import Registry
from graph_store.copying import FILES, Signed, UnfitRowsError, copying_in, refuse_data
from graph_store.errors import InvalidInputError
from graph_store.records import Stats
from graph_store.store import Store


def restore(
    store: Store, registry: Registry, file: Path | str | IO[bytes], *, force: bool, who: str | None
) -> Restored:
    with _opened(file) as archive:
        _check_complete(archive)
        refuse_data(store.stats(), force=force)  # Now, and again once it is this write's turn.
        registry.folder.mkdir(parents=True, exist_ok=True)
        # Beside the models, so that one rename puts each in its place.
        with TemporaryDirectory(prefix=".restore-", dir=registry.folder) as folder:
            archive.unpack(Path(folder))
            try:
                return _put(store, registry, archive, Path(folder), force=force, who=who)
            except UnfitRowsError as error:
                raise damaged(archive.label, str(error)) from error


def _put(
    store: Store, registry: Registry, archive: Archive, folder: Path, force: bool, who: str | None
) -> Restored:
    about = archive.manifest
    stats = Stats(about.entities, about.facts, about.revision, about.sources)
    summary = f"restore the backup of {about.created.isoformat()}, revision {about.revision}"
    with ExitStack() as last_step:
        with copying_in(
            store, folder / TABLES, stats, Signed(summary, who), force=force
        ) as publish:
            last_step.enter_context(_uninterrupted())
            with installing(registry, folder, about) as models:
                revision = publish()
        return Restored(
            revision=revision,
            entities=about.entities,
            facts=about.facts,
            created=about.created,
            models=models,
        )


def _check_complete(archive: Archive) -> None:
    for name in FILES:
        if f"{TABLES}/{name}" not in archive.manifest.files:
            raise damaged(archive.label, f"it lacks {TABLES}/{name}")
    if (model := missing_model(archive.manifest)) is not None:
        raise damaged(archive.label, f"it lacks its active model {model!r}")


@contextmanager
def _opened(file: Path | str | IO[bytes]) -> Iterator[Archive]:
    with ExitStack() as opened:
        label = "The file"
        if isinstance(file, str | os.PathLike):
            label = str(file)
            try:
                file = opened.enter_context(Path(file).expanduser().open("rb"))
            except OSError as error:
                raise InvalidInputError(
                    f"{label} can't be opened: {error.strerror}. Give a backup's path."
                ) from error
        if not file.seekable():  # A zip's index is at its end.
            stream, file = file, opened.enter_context(TemporaryFile(prefix="attnio-restore-"))
            shutil.copyfileobj(stream, file)
        yield Archive(file, label)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C is too late now: it would leave the graph restored and the models not."""
    with ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
            handlers.callback(signal.signal, signal.SIGINT, previous)
        yield
