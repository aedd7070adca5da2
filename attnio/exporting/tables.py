"""CSV and Parquet: one row for each fact, with all that is known of its two ends."""

import csv
import io
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from graph_store.ids import entity_id, pinned_key
from graph_store.scratch import BATCH_ROWS, Scratch, batched
from loaders.exported import ESCAPED, MARK, VERBATIM, escape, escape_list, guard

_DETAILS = {
    "id": pa.string(),
    "aliases": pa.list_(pa.string()),
    "types": pa.list_(pa.string()),
    "namespace": pa.string(),
    "language": pa.string(),
}
_SCHEMA = pa.schema(
    {
        **dict.fromkeys(("head", "relation", "tail"), pa.string()),
        "weight": pa.float64(),
        **{f"{end}_{part}": kind for end in ("head", "tail") for part, kind in _DETAILS.items()},
        MARK: pa.string(),
    }
)
_ROWS = f"""
    SELECT head.name, relation, tail.name, weight,
        {", ".join(f"{end}.{part}" for end in ("head", "tail") for part in _DETAILS)}, '{{mark}}'
    FROM facts JOIN ends head ON facts.head = head.entity JOIN ends tail ON facts.tail = tail.entity
    ORDER BY head.name, facts.head, relation, tail.name, facts.tail
"""
_ROW_GROUP = 100_000


def write_csv(scratch: Scratch, file: IO[bytes]) -> None:
    scratch.create("ends", {"entity": "int64", **dict.fromkeys(("name", *_DETAILS), "string")})
    scratch.append("ends", ((entity, *map(_cell, rest)) for entity, *rest in _ends(scratch)))
    # Without the byte-order mark, Excel reads UTF-8 in the local code page.
    file.write(",".join(_SCHEMA.names).encode("utf-8-sig") + b"\r\n")
    text = lru_cache(1 << 12)(_cell)
    for batch in batched(scratch.rows(_ROWS.format(mark=ESCAPED)), BATCH_ROWS):
        lines = io.StringIO()
        csv.writer(lines).writerows(
            (head, text(relation), tail, text(repr(weight)), *rest)
            for head, relation, tail, weight, *rest in batch
        )
        file.write(lines.getvalue().encode())


def write_parquet(scratch: Scratch, file: IO[bytes]) -> None:
    scratch.create("ends", {"entity": "int64", "name": pa.string(), **_DETAILS})
    scratch.append("ends", _ends(scratch))
    with pq.ParquetWriter(file, _SCHEMA, compression="zstd") as writer:
        for rows in scratch.tables(_ROWS.format(mark=VERBATIM), _ROW_GROUP):
            writer.write_table(rows.rename_columns(_SCHEMA.names).cast(_SCHEMA))


def _ends(scratch: Scratch) -> Iterator[tuple[Any, ...]]:
    """Each entity, with an id only where its name wouldn't lead back to it."""
    sql = "SELECT id, name, aliases, types, namespace, language FROM entities"
    for entity, name, aliases, types, namespace, language in scratch.rows(sql):
        key = "" if entity_id(namespace, language, name) == entity else pinned_key(entity)
        yield entity, name, key, aliases, types, namespace, language


def _cell(value: str | list[str]) -> str:
    if not value:
        return ""
    return guard(escape(value) if isinstance(value, str) else escape_list(value))
