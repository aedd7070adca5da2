"""A path, a URL or an open file as a stream of bytes, unpacked."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO

from graph_store.errors import UnavailableError
from loaders import downloads, streams

Location = str | Path | IO[bytes]
"""A file, a URL, the name of a known download, or a file that is open for reading bytes."""


def name_of(location: Location) -> str:
    if not isinstance(location, str | Path):
        name = getattr(location, "name", None)
        return Path(name).name if isinstance(name, str) else "the file"
    url = downloads.url_of(location) if isinstance(location, str) else None
    return downloads.file_name(url) if url else Path(location).name


@contextmanager
def open_blocks(
    location: Location, progress: downloads.Progress | None, max_bytes: int
) -> Iterator[Iterator[bytes]]:
    """A `Path` is always a local file."""
    if not isinstance(location, str | Path):
        blocks = streams.read_blocks(location, None, progress)
    elif isinstance(location, str) and (url := downloads.url_of(location)):
        blocks = downloads.download(url, progress)
    else:
        blocks = streams.file_blocks(Path(location), progress)
    with closing(blocks):
        yield streams.unpacked(name_of(location), blocks, max_bytes)


@contextmanager
def on_disk(name: str, blocks: Iterator[bytes]) -> Iterator[IO[bytes]]:
    """A temporary copy, for the formats that keep their index at the end."""
    with TemporaryFile(prefix="attnio-load-") as file:
        try:
            file.writelines(blocks)
            file.seek(0)
        except OSError as error:
            raise UnavailableError(
                f"{name}: can't be copied to {gettempdir()} ({error.strerror}). "
                "Free some room, or set TMPDIR to a larger disk. Nothing was loaded."
            ) from error
        yield file
