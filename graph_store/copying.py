"""A store's rows, out to Parquet files and back, whichever database holds them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from graph_store.curation.changes import Entry
from graph_store.curation.history import History, new_change
from graph_store.database import Head
from graph_store.draft import Draft, Gains
from graph_store.errors import ConflictError, InvalidInputError
from graph_store.notes import Notes
from graph_store.records import Stats
from graph_store.scan import Scan
from graph_store.scratch import BATCH_ROWS, Scratch, open_scratch
from graph_store.store import Store
from graph_store.tables import ALIASES, ENTITIES, FACTS, NOTES, Table, to_arrow

FILES = {
    "entities.parquet": ENTITIES,
    "facts.parquet": FACTS,
    "aliases.parquet": ALIASES,
    "notes.parquet": NOTES,
}
"""In the order of writing, since a fact needs its ends."""

_WRITE_ROWS = 400_000


class UnfitRowsError(InvalidInputError):
    """The files are not a copy of any store. The message says what is wrong with which."""


@dataclass(frozen=True)
class Signed:
    summary: str
    who: str | None


def copy_out(store: Store, folder: Path) -> Stats:
    """Write `FILES`, all of one revision. Writers wait meanwhile, and readers don't."""
    with store.scan(still=True) as scan:
        for name, table in FILES.items():
            with pq.ParquetWriter(folder / name, table.schema, compression="zstd") as writer:
                for rows in scan.rows(table):
                    writer.write_table(to_arrow(rows, table.schema))
        head = scan.now.head
    return Stats(head.entities, head.facts, head.revision, dict(head.sources))


@contextmanager
def copying_in(
    store: Store, folder: Path, stats: Stats, signed: Signed, *, force: bool
) -> Iterator[Callable[[], int]]:
    """Draft the rows of `FILES` in place of the store's. Nothing shows until the function that
    this gives is called, which takes one small transaction and gives the revision."""
    with open_scratch() as scratch:
        for name, table in FILES.items():
            _stage(scratch, table, folder / name)
        _check_ends(scratch)
        with store.drafting() as draft:
            head = draft.base.head
            refuse_data(head, force=force)
            for table in FILES.values():
                _put_differences(scratch, draft, table)
            revision = max(head.revision, stats.revision) + 1
            notes = Notes(draft.base)
            change = new_change(revision, action="restore_backup", **vars(signed))
            History(notes).record(Entry(change=change))
            notes.write(draft)
            draft.touch_everything()

            def publish() -> int:
                draft.publish(_gains(head, stats), revision)
                return revision

            yield publish


def refuse_data(held: Head | Stats, *, force: bool) -> None:
    if held.revision and not force:
        raise ConflictError(
            f"This store has {held.facts:,} facts and a history, which restoring would replace. "
            "Back it up, then pass --force (force=true), or restore into a new home. "
            "Nothing was changed."
        )


def _stage(scratch: Scratch, table: Table, file: Path) -> None:
    wanted = f"wanted_{table.label}"
    scratch.create(wanted, table.fixed | table.versioned)
    try:
        with pq.ParquetFile(file) as parquet:
            if not parquet.schema_arrow.equals(table.schema):
                raise UnfitRowsError(f"{file.name} has other columns than its format's")
            for batch in parquet.iter_batches(BATCH_ROWS):
                batch.validate(full=True)
                scratch.append(wanted, zip(*batch.to_pydict().values(), strict=True))
    except (pa.ArrowException, OSError) as error:
        raise UnfitRowsError(f"{file.name} can't be read as Parquet") from error
    whole = " AND ".join(f'"{column}" IS NOT NULL' for column in table.fixed)
    counts = f'count(*), count(DISTINCT "{table.key}") FILTER ({whole})'
    if len(set(scratch.one(f"SELECT {counts} FROM {wanted}"))) > 1:
        raise UnfitRowsError(f"{file.name} has a repeated or incomplete key")
    if table is NOTES:
        # A write that was abandoned leaves a blank note under the id that this change will take.
        scratch.run(f"DELETE FROM {wanted} WHERE body IS NULL")


def _check_ends(scratch: Scratch) -> None:
    ends = f"SELECT unnest([head, tail]) AS id FROM wanted_{FACTS.label}"
    loose = f"SELECT count(*) FROM ({ends}) ANTI JOIN wanted_{ENTITIES.label} USING (id)"
    if scratch.one(loose)[0]:
        raise UnfitRowsError("facts.parquet names entities that entities.parquet lacks")


def _put_differences(scratch: Scratch, draft: Draft, table: Table) -> None:
    """Rows that are new, then those that differ. A stored row that is not wanted is blanked."""
    wanted, held, key = f"wanted_{table.label}", f"held_{table.label}", f'"{table.key}"'
    scratch.create(held, table.fixed | table.versioned)
    for rows in Scan(draft.base).rows(table):
        scratch.append(held, rows)
    both = f"{held} h JOIN {wanted} w USING ({key})"
    if scratch.one(f"SELECT count(*) FROM {both} WHERE {_differ(table.fixed)}")[0]:
        raise ConflictError(
            "This store has used some of the backup's ids in another namespace or language. "
            "Restore into a new home, or an empty database. Nothing was changed."
        )
    columns = [*(f'h."{name}"' for name in table.fixed), *(f'w."{n}"' for n in table.versioned)]
    new = f"SELECT * FROM {wanted} ANTI JOIN {held} USING ({key}) ORDER BY {key}"
    changed = (
        f"SELECT {', '.join(columns)} FROM {held} h LEFT JOIN {wanted} w USING ({key}) "
        f"WHERE {_differ(table.versioned)} ORDER BY h.{key}"
    )
    for query, stored in ((new, False), (changed, True)):
        for batch in scratch.tables(query, _WRITE_ROWS):
            draft.put(table, batch.cast(table.schema), stored=stored)
    scratch.run(f"DROP TABLE {held}; DROP TABLE {wanted}")


def _differ(columns: dict[str, str]) -> str:
    return " OR ".join(f'h."{name}" IS DISTINCT FROM w."{name}"' for name in columns)


def _gains(head: Head, stats: Stats) -> Gains:
    sources = {
        source: stats.sources.get(source, 0) - head.sources.get(source, 0)
        for source in {*head.sources, *stats.sources}
    }
    return Gains(stats.entities - head.entities, stats.facts - head.facts, sources)
