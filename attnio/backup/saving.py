"""Making a backup."""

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
from attnio.destination import Destination, written
from attnio.registry import Registry
from graph_store import tables
from graph_store.copying import FILES, copy_out
from graph_store.store import Store


def back_up(store: Store, registry: Registry, file: Destination, *, force: bool) -> BackedUp:
    with written(file, force, flag="--force", private=True) as out:
        return _write(store, registry, out)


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
