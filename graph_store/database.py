"""The little that the store asks of a database. All the rules are written above this."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from graph_store.tables import FORMAT, Table, check_format

Row = Sequence[Any]

ANY_DEGREE = 2**62
"""In a notice: the entity changed in a way that can matter whatever its degree."""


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
class Notice:
    """What workers must forget of the revision `after`, once the next is published."""

    after: int
    entities: dict[int, int] | None
    """The entities that were touched, with their new degrees. None for too many to list."""
    keys: list[str]
    """Their alias keys, before and after."""

    @classmethod
    def following(cls, after: int, notices: Sequence["Notice"]) -> list["Notice"]:
        """Those from a revision on. If that is not among them, anything may have changed, twice."""
        starts = [place for place, notice in enumerate(notices) if notice.after == after]
        return list(notices[starts[0] :]) if starts else [cls(after, None, [])] * 2

    @classmethod
    def joined(cls, notices: Sequence["Notice"], times: int = 1) -> "Notice":
        """One for what at least `times` of them touched."""
        after = notices[0].after
        if len(notices) < times:
            return cls(after, {}, [])
        if any(notice.entities is None for notice in notices):
            return cls(after, None, [])
        degrees: defaultdict[int, list[int]] = defaultdict(list)
        for notice in notices:
            for entity, degree in (notice.entities or {}).items():
                degrees[entity].append(degree)
        entities = {entity: max(each) for entity, each in degrees.items() if len(each) >= times}
        keys = Counter(key for notice in notices for key in notice.keys)
        return cls(after, entities, [key for key, count in keys.items() if count >= times])

    def whatever_the_degree(self) -> "Notice":
        return replace(self, entities=self.entities and dict.fromkeys(self.entities, ANY_DEGREE))

    def encode(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def decode(cls, text: str) -> "Notice":
        after, entities, keys = json.loads(text).values()
        return cls(after, entities and {int(key): value for key, value in entities.items()}, keys)


class Batch(NamedTuple):
    table: Table
    rows: pa.Table
    stored: bool
    """Whether the table has these keys already."""


class Writer(Protocol):
    """The sole right to write. Each call is durable once it returns."""

    def write(self, batch: Batch, revision: int) -> None:
        """Write rows in bulk, to show from `revision`."""

    def sweep(self, revision: int) -> None:
        """Forget whatever was written for revisions after this one."""

    def commit(
        self, head: Head, notice: Notice | None = None, batches: Sequence[Batch] = ()
    ) -> None:
        """Replace the head, leave the notice and write a few rows, in one transaction."""


class Database(Protocol):
    def head(self) -> Head: ...

    def fetch(self, queries: Sequence[str], parameters: Mapping[str, Any]) -> list[list[Row]]:
        """The rows of each of the queries named in `cypher.py`, in one round trip."""

    def writing(self) -> AbstractContextManager[Writer]:
        """Wait for every other writer, in any process. One that dies gives up its turn."""

    def shared(self) -> AbstractContextManager[None]: ...

    def close(self) -> None: ...
