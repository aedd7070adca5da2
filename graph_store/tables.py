"""The tables of the graph, as both databases hold them.

A row has two slots for its versioned columns, each stamped with the revision since which it
holds. A write fills the slot that readers are not using, so it shows only once it is published.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import pyarrow as pa

from graph_store.errors import UnavailableError

FORMAT = 1
"""Raised by any change to these tables, to their encodings, or to ids and alias keys."""


@dataclass(frozen=True)
class Table:
    label: str
    fixed: dict[str, str]
    """Columns that never change, with their Arrow types. The first is the key."""
    versioned: dict[str, str]

    @property
    def key(self) -> str:
        return next(iter(self.fixed))

    @cached_property
    def schema(self) -> pa.Schema:
        return pa.schema(list((self.fixed | self.versioned).items()))


# An entity exists while it has a name.
ENTITIES = Table(
    "AttnIOEntity",
    {"id": "int64", "namespace": "string", "language": "string"},
    {
        "name": "string",
        "degree": "int64",
        "sample": "string",
        "labels": "string",
        "curation": "string",
    },
)
# A fact exists while it is live. Retraction clears that flag and deletes nothing.
FACTS = Table(
    "AttnIOFact",
    {"id": "int64", "head": "int64", "relation": "string", "tail": "int64"},
    {"live": "bool", "claims": "string", "curation": "string"},
)
ALIASES = Table("AttnIOAlias", {"key": "string"}, {"entries": "string", "popularity": "int64"})
# A note's key is its kind, a colon and its name. It exists while it has a body.
NOTES = Table("AttnIONote", {"key": "string"}, {"body": "string"})
TABLES = {table.label: table for table in (ENTITIES, FACTS, ALIASES, NOTES)}


def to_arrow(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.Table:
    return pa.table([list(map(itemgetter(n), rows)) for n in range(len(schema))], schema=schema)


def check_format(found: int, where: str) -> None:
    if found > FORMAT:
        raise UnavailableError(
            f"The store at {where} has format {found}, and this AttnIO reads up to {FORMAT}. "
            "Upgrade AttnIO. Nothing was changed."
        )
