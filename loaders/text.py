"""A file as checked lines of text, with a look at its start to tell its format by."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

import chardet

from graph_store.errors import InvalidInputError
from loaders import downloads, streams
from loaders.opening import Location, name_of, open_blocks
from loaders.places import Origin

MAX_LINE = 1 << 20
SAMPLE_SIZE = 1 << 20

# One code page for each script: those that share a script can't be told apart by a few names.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAVE = "Save the file as CSV in UTF-8"


class Text:
    """Iterate it once, for every line from the first, each ending in a plain newline."""

    def __init__(self, name: str, blocks: Iterator[bytes]) -> None:
        self.origin = Origin(name)
        self._rest = self._checked(self._decoded(blocks))
        self.sample: list[str] = []
        size = 0
        while size < SAMPLE_SIZE and (line := next(self._rest, None)):
            self.sample.append(line)
            size += len(line)

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self.pieces(), 1):
            if len(line) > MAX_LINE:
                raise self.error(number, f"the line is over {MAX_LINE:,} characters long")
            yield line

    def pieces(self) -> Iterator[str]:
        """The same with long lines in parts, for formats that may be all on one."""
        return chain(self.sample, self._rest)

    def error(self, line: int | None, problem: str) -> InvalidInputError:
        return self.origin.error(line, problem)

    def _decoded(self, blocks: Iterator[bytes]) -> io.TextIOWrapper:
        start, file = streams.peek(blocks, SAMPLE_SIZE)
        found = chardet.detect(
            start, max_bytes=SAMPLE_SIZE, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        )
        if found["encoding"] is None:
            raise self.error(None, f"this is not text ({found['mime_type']}). {_SAVE}")
        encoding = found["encoding"].replace("ascii", "utf-8")  # Only the start was looked at.
        # Escaping a bad byte, rather than raising a block ahead, lets the error name its line.
        return io.TextIOWrapper(file, encoding, errors="surrogateescape")

    def _checked(self, file: io.TextIOWrapper) -> Iterator[str]:
        number = 1
        try:
            for line in iter(partial(file.readline, MAX_LINE + 1), ""):
                if "\0" in line:
                    raise self.error(number, "found a NUL character. Remove it")
                if not line.isascii() and _UNDECODED.search(line):
                    raise self.error(number, f"the text is not valid {file.encoding}. {_SAVE}")
                yield line
                number += line[-1] == "\n"
        except UnicodeError as error:
            problem = f"the text from here on is not valid {file.encoding}. {_SAVE}"
            raise self.error(number, problem) from error


@contextmanager
def open_text(
    location: Location,
    progress: downloads.Progress | None = None,
    max_bytes: int = streams.MAX_BYTES,
) -> Iterator[Text]:
    with open_blocks(location, progress, max_bytes) as blocks:
        yield Text(name_of(location), blocks)
