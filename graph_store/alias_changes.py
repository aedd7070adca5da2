"""What a load does to the alias table."""

from graph_store.draft import Draft
from graph_store.scratch import BATCH_ROWS, Scratch
from graph_store.staging import write_table
from graph_store.tables import ALIASES

KEYED = {"key": "string", "id": "int64", "kind": "int8", "degree": "int64"}
"""The columns of `keyed`: the entries to set, and with no kind, those to remove."""

_MERGED_AT_ONCE = 500_000

# The entries are encoded as `columns.decode_entries` reads them. One with no kind drops out.
_MERGE = """
    INSERT INTO aliases
    WITH new AS (SELECT * FROM keyed WHERE {part}), old AS (
        SELECT key, fields[1] AS id, fields[2] AS kind, fields[3] AS degree
        FROM (
            SELECT key, split(unnest(split(entries, ' ')), ':')::BIGINT[] AS fields
            FROM listed WHERE {part}
        )
    )
    SELECT key, string_agg(id || ':' || kind || ':' || degree, ' ' ORDER BY kind, degree DESC, id),
        max(degree) FILTER (kind IS NOT NULL), key IN (SELECT key FROM listed WHERE {part})
    FROM (SELECT * FROM old ANTI JOIN new USING (key, id) UNION ALL SELECT * FROM new) GROUP BY key
"""


def write_aliases(scratch: Scratch, draft: Draft) -> None:
    """Merge the stored entries of each key in `keyed` with its new ones."""
    scratch.create("listed", {"key": "string", "entries": "string"})
    for keys in scratch.tables("SELECT DISTINCT key FROM keyed", BATCH_ROWS):
        scratch.append("listed", draft.base.rows("aliases", keys=keys["key"].to_pylist()))
    scratch.create("aliases", ALIASES.fixed | ALIASES.versioned | {"stored": "bool"})
    # In parts, since DuckDB can't spill the strings that it is joining together.
    parts = scratch.one("SELECT count(*) FROM keyed")[0] // _MERGED_AT_ONCE + 1
    for part in range(parts):
        scratch.run(_MERGE.format(part=f"hash(key) % {parts} = {part}"))
    write_table(scratch, draft, "aliases", ALIASES)
