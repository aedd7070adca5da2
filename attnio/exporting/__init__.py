"""The graph, or a neighbourhood, as a file that loads back to the same graph."""

import gzip
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal

from pydantic import Field

from attnio.destination import Destination, written
from attnio.schema import Message, Names
from graph_store.errors import InvalidInputError
from graph_store.store import Store

if TYPE_CHECKING:
    from graph_store.scratch import Scratch

Format = Literal["csv", "parquet", "nt", "graphml"]
"""Each is also its files' extension."""

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "parquet": "application/vnd.apache.parquet",
    "nt": "application/n-triples",
    "graphml": "application/graphml+xml",
}
MAX_HOPS = 10


class ExportOptions(Message):
    format: Format | None = Field(default=None, description="csv, unless a file's name says.")
    entities: Names | None = Field(
        default=None, description="Names or ids. Export only the facts around them."
    )
    hops: int | None = Field(
        default=None, ge=1, le=MAX_HOPS, description="How far from `entities` to go; 1 if unset."
    )


class Exported(Message):
    format: Format
    entities: int
    facts: int
    orphans: int = Field(description="Entities that were left out, since they have no fact.")
    revision: int


def export(
    store: Store, destination: Destination, options: ExportOptions, *, overwrite: bool = False
) -> Exported:
    from attnio.exporting.selection import selected

    if options.hops and not options.entities:
        raise InvalidInputError("Hops count from an entity. Name one, or leave the hops out.")
    chosen = options.format or _format_of(destination)
    write, most_facts = _writer(chosen)
    with (
        written(destination, overwrite) as plain,
        _gzipped_if_named_so(destination, plain) as file,
        selected(store, options.entities, options.hops or 1, most_facts) as (scratch, counts),
    ):
        write(scratch, file)
    return Exported(format=chosen, **counts._asdict())


def _format_of(destination: Destination) -> Format:
    if not isinstance(destination, str | Path):
        return "csv"
    name = Path(destination).name
    for known in MEDIA_TYPES:
        if name.lower().removesuffix(".gz").endswith(f".{known}"):
            return known
    raise InvalidInputError(
        f"{name}: the name doesn't say which format to write. "
        "End it in .csv, .parquet, .nt or .graphml, or give the format."
    )


def _writer(chosen: Format) -> tuple[Callable[["Scratch", IO[bytes]], None], int | None]:
    """What writes a format, and how many facts it takes."""
    from attnio.exporting import graphml, ntriples, tables

    match chosen:
        case "csv":
            return tables.write_csv, None
        case "parquet":
            return tables.write_parquet, None
        case "nt":
            return ntriples.write_ntriples, None
        case "graphml":
            return graphml.write_graphml, graphml.MAX_FACTS


def _gzipped_if_named_so(destination: Destination, file: IO[bytes]) -> AbstractContextManager[Any]:
    packed = str(destination).lower().endswith(".gz")
    return gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file)
