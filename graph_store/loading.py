"""Loads and unloads: staged on disk, written in batches, and published by one transaction."""

from collections.abc import Iterable

from graph_store.curation.editing import publish_noted
from graph_store.database import Database
from graph_store.draft import Draft, Gains, drafting
from graph_store.entity_changes import write_entities
from graph_store.errors import ConflictError, InvalidInputError, NotFoundError
from graph_store.fact_changes import Tally, plan_facts, write_facts
from graph_store.notes import Notes
from graph_store.records import CURATOR, Triple, Written
from graph_store.scratch import Scratch, open_scratch
from graph_store.staging import stage_claimed, stage_graph, stage_triples


def load(
    database: Database,
    source: str,
    triples: Iterable[Triple],
    *,
    replace: bool,
    force: bool,
    who: str | None,
) -> Written:
    if not source.strip() or "\0" in source:
        raise InvalidInputError("A source needs a name. Give one with --source.")
    if source == CURATOR:
        raise InvalidInputError(f"The source {CURATOR!r} is the curators'. Give another --source.")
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
            revision = _write(scratch, draft, "replace" if replace else "load", source, tally, who)
    return Written(tally.shown, given - tally.shown, tally.retracted, revision)


def unload(database: Database, source: str, who: str | None) -> Written:
    if source == CURATOR:
        raise InvalidInputError("Curators added these facts. Undo their changes, or retract them.")
    with open_scratch() as scratch, drafting(database) as draft:
        if source not in (sources := draft.base.head.sources):
            hint = f"The sources are: {', '.join(sources)}." if sources else "The graph is empty."
            raise NotFoundError(f"No source is named {source!r}. {hint}")
        stage_triples(scratch, ())
        tally = _plan(scratch, draft, source, replace=True)
        return Written(0, 0, tally.retracted, _write(scratch, draft, "unload", source, tally, who))


def _plan(scratch: Scratch, draft: Draft, source: str, replace: bool) -> Tally:
    if replace:
        stage_claimed(scratch, draft.base, source)
    stage_graph(scratch, draft.base)
    return plan_facts(scratch, source, replace)


def _write(
    scratch: Scratch, draft: Draft, action: str, source: str, tally: Tally, who: str | None
) -> int:
    """Gives the revision afterwards, which is the old one if nothing differed."""
    gained = write_entities(scratch, draft)
    write_facts(scratch, draft)
    if not draft.started:
        return draft.base.head.revision
    claimed = {source: tally.asserted - tally.retracted}
    gains = Gains(gained, tally.shown - tally.hidden, claimed)
    summary = f"{action} {source}: {tally.shown:,} added, {tally.retracted:,} retracted"
    return publish_noted(draft, Notes(draft.base), gains, action=action, summary=summary, who=who)
