"""Pages of the history, for the whole graph, an entity or a fact."""

from pydantic import Field

from attnio.schema import Message, Name
from graph_store.curation.changes import Change
from graph_store.curation.edits import ChangeId, Id
from graph_store.errors import InvalidInputError, NotFoundError
from graph_store.ids import entity_id, format_id, parse_id
from graph_store.records import TABLES
from graph_store.store import Store

MAX_PAGE = 1_000


class ChangeQuery(Message):
    entity: Name | None = Field(default=None, description="An id or a name. Its facts count too.")
    fact: Id | None = None
    limit: int = Field(default=50, ge=1, le=MAX_PAGE)
    before: ChangeId | None = Field(default=None, description="The `next` of the page before.")


class ChangePage(Message):
    revision: int
    changes: list[Change]
    next: int | None = Field(description="Pass it as `before` for the next page. Null on the last.")


def changes(store: Store, query: ChangeQuery) -> ChangePage:
    found, revision = store.read(
        lambda: store.history(query.limit + 1, query.before, _subjects(store, query))
    )
    page = found[: query.limit]
    following = page[-1].id if len(found) > len(page) else None
    return ChangePage(revision=revision, changes=page, next=following)


def _subjects(store: Store, query: ChangeQuery) -> list[tuple[str, str]] | None:
    if query.entity is None:
        return [("fact", query.fact)] if query.fact else None
    if query.fact:
        raise InvalidInputError("Give an entity or a fact, not both.")
    named = [entity.id for entity in store.named(query.entity)]
    # An entity that was merged, or has lost its last fact, still has a history.
    own = format_id(parse_id(query.entity) or entity_id(TABLES, "", query.entity))
    if not named and not store.history(1, None, [("entity", own)]):
        raise NotFoundError(f"No entity is named {query.entity!r:.80}. Search for it first.")
    return [("entity", each) for each in (own, *map(format_id, named))]
