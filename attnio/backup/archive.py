"""The zip file: members with checksums, and a manifest."""

import hashlib
import lzma
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from pydantic import ValidationError

from attnio.backup.manifest import MANIFEST, VERSION, Manifest, Member, Versions
from attnio.validation import explain
from graph_store import tables
from graph_store.errors import InvalidInputError, UnavailableError

_MOST_MANIFEST = 16 << 20
_CHUNK = 1 << 20
# All that zipfile raises for bytes that are not what their headers say.
_UNREADABLE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


def damaged(label: str, problem: str) -> InvalidInputError:
    return InvalidInputError(
        f"{label} is damaged: {problem}. Copy it again, or use another backup. Nothing was changed."
    )


def pack(archive: ZipFile, files: Mapping[str, Path]) -> dict[str, Member]:
    members = {}
    for name, file in files.items():
        with file.open("rb") as source, archive.open(name, "w", force_zip64=True) as member:
            members[name] = _copy(iter(lambda: source.read(_CHUNK), b""), member)
    return members


class Archive:
    """A backup that is being read. `label` is what errors call it."""

    def __init__(self, file: IO[bytes], label: str) -> None:
        self.label = label
        try:
            self._zip = ZipFile(file)
        except _UNREADABLE as error:
            file.seek(0)
            if file.read(2) == b"PK":
                raise damaged(label, "it is cut short, or its index can't be read") from error
            raise self._foreign() from error
        self.manifest = self._manifest()

    def unpack(self, folder: Path) -> None:
        """Write the members that the manifest lists, and check each. Others are never read."""
        needed = sum(member.size for member in self.manifest.files.values())
        if needed > shutil.disk_usage(folder).free:
            raise UnavailableError(
                f"Unpacking {self.label} takes {needed:,} bytes, more than the home's disk has "
                "free. Make room. Nothing was changed."
            )
        present = {info.filename: info.file_size for info in self._zip.infolist()}
        for name, member in self.manifest.files.items():
            if present.get(name) != member.size:
                raise damaged(self.label, f"{name} is missing, or has the wrong size")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("wb") as out:
                if _copy(self._chunks(name), out) != member:
                    raise damaged(self.label, f"{name} doesn't match its checksum")

    def _manifest(self) -> Manifest:
        if MANIFEST not in self._zip.namelist():
            raise self._foreign()
        with self._reading(MANIFEST) as member:
            text = member.read(_MOST_MANIFEST)
        try:
            versions = Versions.model_validate_json(text)
        except ValidationError:
            raise self._foreign() from None
        if versions.version > VERSION or versions.store_format > tables.FORMAT:
            raise InvalidInputError(
                f"{self.label} is from a newer AttnIO: it has version {versions.version} and store "
                f"format {versions.store_format}, and this one reads up to {VERSION} and "
                f"{tables.FORMAT}. Upgrade AttnIO. Nothing was changed."
            )
        try:
            return Manifest.model_validate_json(text)
        except ValidationError as error:
            raise damaged(self.label, f"in {MANIFEST}, {explain(error).rstrip('.')}") from None

    def _chunks(self, name: str) -> Iterator[bytes]:
        with self._reading(name) as member:
            yield from iter(lambda: member.read(_CHUNK), b"")

    @contextmanager
    def _reading(self, name: str) -> Iterator[IO[bytes]]:
        try:
            with self._zip.open(name) as member:
                yield member
        except _UNREADABLE as error:
            raise damaged(self.label, f"{name} can't be read") from error

    def _foreign(self) -> InvalidInputError:
        return InvalidInputError(
            f"{self.label} is not an AttnIO backup. Give a file that `attnio backup` wrote, or "
            "use `attnio load` for a file of facts. Nothing was changed."
        )


def _copy(chunks: Iterator[bytes], out: IO[bytes]) -> Member:
    digest, size = hashlib.sha256(), 0
    for chunk in chunks:
        digest.update(chunk)
        size += out.write(chunk)
    return Member(size=size, sha256=digest.hexdigest())
