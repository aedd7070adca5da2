"""Loads and unloads: staged on disk, written in batches, and published by one transaction."""

from collections.abc import Iterable

from graph_store.database import Database, Head
from graph_store.draft import Draft, drafting
from graph_store.entity_changes import write_entities
from graph_store.errors import ConflictError, InvalidInputError, NotFoundError
from graph_store.fact_changes import Tally, plan_facts, write_facts
from graph_store.records import Stats, Triple, Written
from graph_store.scratch import Scratch, open_scratch
from graph_store.staging import stage_claimed, stage_graph, stage_triples


def load(
    database: Database, source: str, triples: Iterable[Triple], *, replace: bool, force: bool
) -> Written:
    if not source.strip():
        raise InvalidInputError("A source needs a name. Give one with --source.")
    database.head()  # Report a database that is down now, not after reading a long file.
    with open_scratch() as scratch:
        given = stage_triples(scratch, triples)
        with drafting(database) as draft:
            tally = _plan(scratch, draft, source, replace)
            held = draft.base.head.sources.get(source, 0)
            if 2 * tally.retracted > held and not force:
                raise ConflictError(
                    f"Replacing {source!r} would retract {tally.retracted:,} of its {held:,} "
                    "facts. Pass --yes if that is what you mean. Nothing was changed."
                )
            revision = _write(scratch, draft, "replace" if replace else "load", source, tally)
    return Written(tally.shown, given - tally.shown, tally.retracted, revision)


def unload(database: Database, source: str) -> Written:
    with open_scratch() as scratch, drafting(database) as draft:
        if source not in (sources := draft.base.head.sources):
            hint = f"The sources are: {', '.join(sources)}." if sources else "The graph is empty."
            raise NotFoundError(f"No source is named {source!r}. {hint}")
        stage_triples(scratch, ())
        tally = _plan(scratch, draft, source, replace=True)
        return Written(0, 0, tally.retracted, _write(scratch, draft, "unload", source, tally))


def _plan(scratch: Scratch, draft: Draft, source: str, replace: bool) -> Tally:
    if replace:
        stage_claimed(scratch, draft.base, source)
    stage_graph(scratch, draft.base)
    return plan_facts(scratch, source, replace)


def _write(scratch: Scratch, draft: Draft, action: str, source: str, tally: Tally) -> int:
    """Gives the revision afterwards, which is the old one if nothing differed."""
    gained = write_entities(scratch, draft)
    write_facts(scratch, draft)
    if not draft.started:
        return draft.base.head.revision
    stats = _stats_after(draft.base.head, source, tally, gained)
    draft.publish(stats, action, source, tally.shown, tally.retracted)
    return stats.revision


def _stats_after(head: Head, source: str, tally: Tally, gained: int) -> Stats:
    held = head.sources.get(source, 0) + tally.asserted - tally.retracted
    sources = sorted((head.sources | {source: held}).items())
    return Stats(
        entities=head.entities + gained,
        facts=head.facts + tally.shown - tally.hidden,
        revision=head.revision + 1,
        sources={name: count for name, count in sources if count},
    )
