"""A file or a download as one stream of bytes, unpacked if it is gzipped."""

import gzip
import io
import os
import zlib
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from graph_store.errors import InvalidInputError
from loaders.downloads import Progress

BLOCK = 1 << 18
MAX_BYTES = 32 << 30
MAX_EXPANSION = 200
"""Real graphs unpack to under 30 times their size."""
FREE_EXPANSION = 1 << 26
"""A small file may be as repetitive as it likes."""


class _Blocks(io.RawIOBase):
    """Blocks of bytes as a file, since a download can't be rewound after a look at its start."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks = filter(None, blocks)
        self._rest = memoryview(b"")
        self._position = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        self._position += size
        return size


def peek(blocks: Iterator[bytes], size: int) -> tuple[bytes, io.BufferedReader]:
    """At least the first `size` bytes, if there are that many, and a file of all of them."""
    start = bytearray()
    while len(start) < size and (block := next(blocks, None)) is not None:
        start += block
    return bytes(start), io.BufferedReader(_Blocks(chain([bytes(start)], blocks)), BLOCK)


def read_blocks(
    file: IO[bytes], total: int | None, progress: Progress | None
) -> Generator[bytes, None, None]:
    done = 0
    while block := file.read(BLOCK):
        if not isinstance(block, bytes):
            raise InvalidInputError("The file is open as text. Open it with the mode 'rb'.")
        done += len(block)
        if progress:
            progress(done, total)
        yield block


def file_blocks(path: Path, progress: Progress | None) -> Generator[bytes, None, None]:
    try:
        with path.open("rb") as file:
            total = os.fstat(file.fileno()).st_size or None  # A pipe has no size.
            yield from read_blocks(file, total, progress)
    except OSError as error:
        raise InvalidInputError(
            f"{path}: can't be read ({error.strerror}). Check the path."
        ) from error


def unpacked(name: str, blocks: Iterator[bytes], max_bytes: int) -> Iterator[bytes]:
    start, packed = peek(blocks, 2)
    file = gzip.GzipFile(fileobj=packed) if start.startswith(b"\x1f\x8b") else packed
    size = 0
    try:
        while block := file.read(BLOCK):
            size += len(block)
            check_size(name, size, packed.tell(), max_bytes)
            yield block
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InvalidInputError(
            f"{name}: the gzip data is cut short or damaged. Get a whole copy. Nothing was loaded."
        ) from error


def check_size(name: str, size: int, packed_size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise InvalidInputError(
            f"{name}: holds over {max_bytes / 2**30:g} GiB. Split it. Nothing was loaded."
        )
    if size > max(FREE_EXPANSION, MAX_EXPANSION * packed_size):
        raise InvalidInputError(
            f"{name}: unpacks to over {MAX_EXPANSION} times its size. "
            "If that is right, unpack it first. Nothing was loaded."
        )
