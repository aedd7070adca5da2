"""The little that the store asks of a database. All the rules are written above this."""

import json
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

import pyarrow as pa

from graph_store.tables import FORMAT, Table, check_format

Row = Sequence[Any]


@dataclass(frozen=True)
class Head:
    """What is published. It is stored as one value, so that replacing it is atomic."""

    format: int = FORMAT
    lineage: str = ""
    """Random, so that a worker can tell a database that was emptied and filled again."""
    revision: int = 0
    entities: int = 0
    facts: int = 0
    sources: dict[str, int] = field(default_factory=dict)
    unfinished: bool = False
    """Whether rows of the next revision may have been written."""

    def encode(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def decode(cls, text: str, where: str) -> "Head":
        fields = json.loads(text)
        check_format(fields["format"], where)
        return cls(**fields)


@dataclass(frozen=True)
class Change:
    """The record of one write."""

    action: str
    source: str
    time: str
    added: int
    retracted: int
    entities: list[int] | None
    """The entities that it touched, or None for too many to list."""
    keys: list[str]
    """Their alias keys, before and after."""

    def encode(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def decode(cls, text: str) -> "Change":
        return cls(**json.loads(text))


class Writer(Protocol):
    """The sole right to write. Each call is durable once it returns."""

    def insert(self, table: Table, rows: pa.Table, revision: int) -> None:
        """Add rows that are not stored yet, to show from `revision`."""

    def update(self, table: Table, rows: pa.Table, revision: int) -> None:
        """Give stored rows the values to show from `revision`."""

    def sweep(self, revision: int) -> None:
        """Forget whatever was written for revisions after this one."""

    def commit(self, head: Head, change: Change | None = None) -> None:
        """Replace the head and record the change, in one transaction."""


class Database(Protocol):
    def head(self) -> Head: ...

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        """The rows of each of the queries named in `cypher.py`, in one round trip."""

    def writing(self) -> AbstractContextManager[Writer]:
        """Wait for every other writer, in any process. One that dies gives up its turn."""

    def shared(self) -> AbstractContextManager[None]: ...

    def close(self) -> None: ...
