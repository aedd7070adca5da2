"""A home's trained models, into a backup and out of one.

A restore only adds models. None is deleted or overwritten, so a server that has one loaded is
never left with stale weights under its name.
"""

import filecmp
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from attnio.backup.manifest import MODEL_FILE, MODELS, NAME, Manifest
from attnio.registry import GENERATOR, RANKER, Registry
from graph_store.errors import ConflictError, InvalidInputError

_KINDS = (RANKER, GENERATOR)


def model_files(registry: Registry) -> tuple[dict[str, Path], dict[str, str]]:
    """The files of the home's own models by their names in a backup, and the active ones."""
    shipped = {kind.shipped for kind in _KINDS}
    own = [model for model in registry.list() if model.name not in shipped]
    for model in own:
        if not re.fullmatch(NAME, model.name):
            raise InvalidInputError(
                f"The model in {registry.folder / model.name} can't be backed up under that name. "
                "Rename its folder, with up to 64 letters, digits, ., _ and -."
            )
    files = {
        f"{MODELS}/{model.name}/{name}": registry.folder / model.name / name
        for model in own
        for name in _names(registry.folder / model.name)
    }
    return files, {model.kind: model.name for model in own if model.active}


def missing_model(manifest: Manifest) -> str | None:
    """An active model that the backup doesn't hold."""
    for kind in _KINDS:
        name = manifest.active.get(kind.name)
        if name is not None and f"{MODELS}/{name}/{kind.card}" not in manifest.files:
            return name
    return None


@contextmanager
def installing(registry: Registry, unpacked: Path, manifest: Manifest) -> Iterator[dict[str, str]]:
    """Add the models, and switch to the active ones once the block ends. If it raises, they go.

    Gives each model's name in this home, by its name in the backup.
    """
    names = {}
    with ExitStack() as undo:
        for name in manifest.models:
            source = unpacked / MODELS / name
            place = _place(registry, source)
            if not place.exists():
                source.rename(place)
                undo.callback(shutil.rmtree, place)
            names[name] = place.name
        yield names
        undo.pop_all()
    _activate(registry, {kind: names.get(name, name) for kind, name in manifest.active.items()})


def _activate(registry: Registry, active: Mapping[str, str]) -> None:
    for kind in _KINDS:
        if (name := active.get(kind.name, kind.shipped)) != registry.active_name(kind):
            registry.use(name)


def _place(registry: Registry, source: Path) -> Path:
    """The folder that has this very model already, or else a vacant one."""
    name = source.name
    for number in count(2):
        place = registry.folder / name
        if place.is_dir() and _same(source, place):
            break
        with suppress(ConflictError):
            if not registry.vacancy(name).exists():
                break
        name = f"{source.name[:48]}-restored" + (f"-{number - 1}" if number > 2 else "")
    return place


def _same(one: Path, other: Path) -> bool:
    names = _names(one)
    return names == _names(other) and all(
        filecmp.cmp(one / name, other / name, shallow=False) for name in names
    )


def _names(folder: Path) -> list[str]:
    return sorted(file.name for file in folder.iterdir() if re.fullmatch(MODEL_FILE, file.name))
