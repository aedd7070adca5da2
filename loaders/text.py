"""A file as checked lines of text, with a look at its start to tell its format by."""

import io
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

import chardet

from graph_store.errors import InvalidInputError
from loaders import downloads, streams

MAX_LINE = 1 << 20
MAX_BYTES = 32 << 30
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
        self.name = name
        self._rest = self._checked(self._decoded(blocks))
        self.sample: list[str] = []
        size = 0
        while size < SAMPLE_SIZE and (line := next(self._rest, None)):
            self.sample.append(line)
            size += len(line)

    def __iter__(self) -> Iterator[str]:
        return chain(self.sample, self._rest)

    def error(self, line: int | None, problem: str) -> InvalidInputError:
        place = self.name if line is None else f"{self.name}, line {line}"
        return InvalidInputError(f"{place}: {problem}. Nothing was loaded.")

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
        number = 0
        try:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise self.error(number, f"the line is over {MAX_LINE:,} characters long")
                if "\0" in line:
                    raise self.error(number, "found a NUL character. Remove it")
                if not line.isascii() and _UNDECODED.search(line):
                    raise self.error(number, f"the text is not valid {file.encoding}. {_SAVE}")
                yield line
        except UnicodeError as error:
            problem = f"the text from here on is not valid {file.encoding}. {_SAVE}"
            raise self.error(number + 1, problem) from error


@contextmanager
def open_text(
    location: str | Path, progress: downloads.Progress | None = None, max_bytes: int = MAX_BYTES
) -> Iterator[Text]:
    """Open a path, a URL or a download's name. A `Path` is always a local file."""
    url = downloads.url_of(location) if isinstance(location, str) else None
    if url:
        name, blocks = downloads.file_name(url), downloads.download(url, progress)
    else:
        name, blocks = Path(location).name, streams.file_blocks(Path(location), progress)
    with closing(blocks):
        yield Text(name, streams.unpacked(name, blocks, max_bytes))
