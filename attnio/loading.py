"""Files and downloads into the store, as one source."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, TypeVar, cast

from pydantic import Field

from attnio.schema import Message, Name
from graph_store.curation.edits import Short
from graph_store.errors import InvalidInputError
from graph_store.store import Store

Location = str | Path
"""A file, a URL, or the name of a known download."""

Loadable = Location | IO[bytes]
"""Or a file that is open for reading bytes."""
L = TypeVar("L", bound=Loadable)

Progress = Callable[[str, int, int | None], None]
"""Takes a file's name, how many of its bytes have been read, and its size if that is known."""


class LoadFlags(Message):
    replace: bool = Field(default=False, description="Retract what the source has dropped.")
    force: bool = Field(default=False, description="Let `replace` retract over half of it.")
    languages: list[Name] = Field(default=[], description="Keep only these, of ConceptNet and RDF.")
    min_weight: float = Field(default=0.0, allow_inf_nan=False, description="Skip lighter facts.")
    who: Short | None = Field(default=None, description="For the history.")


class LoadOptions(LoadFlags):
    source: Name | None


class Loaded(Message):
    """What a load or an unload did to one source."""

    source: str
    added: int
    present: int
    retracted: int
    skipped: dict[str, int] = Field(description="How many rows were left out, by reason.")
    revision: int


def listed(locations: L | Sequence[L]) -> list[L]:
    single = isinstance(locations, Location) or hasattr(locations, "read")
    return cast(list[L], [locations] if single else list(cast(Sequence[L], locations)))


def load(
    store: Store, locations: Sequence[Loadable], options: LoadOptions, progress: Progress | None
) -> Loaded:
    from loaders.opening import name_of
    from loaders.triples import TripleFile

    _check(locations, options)
    files = [
        TripleFile(
            location,
            languages=options.languages,
            min_weight=options.min_weight,
            progress=partial(progress, name_of(location)) if progress else None,
        )
        for location in locations
    ]
    source = options.source or files[0].source
    written = store.load(
        source, chain(*files), replace=options.replace, force=options.force, who=options.who
    )
    skipped = sum((file.skipped for file in files), Counter[str]())
    return Loaded(source=source, skipped=dict(skipped.most_common()), **vars(written))


def unload(store: Store, source: str, who: str | None) -> Loaded:
    return Loaded(source=source, skipped={}, **vars(store.unload(source, who=who)))


def _check(locations: Sequence[Loadable], options: LoadOptions) -> None:
    if not locations:
        raise InvalidInputError("There is nothing to load. Give a file or a URL.")
    if options.source is None and options.replace:
        raise InvalidInputError(
            "Replacing retracts facts, so name the source to replace with --source. "
            "Nothing was loaded."
        )
    if options.source is None and not isinstance(locations[0], Location):
        raise InvalidInputError("Name the source that this open file makes up.")
    if options.source is None and len(locations) > 1:
        raise InvalidInputError("Name the source that these files make up, or load each alone.")
