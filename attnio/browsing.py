"""Looking around the graph: search, one entity, its facts, and the totals."""

from typing import Annotated

from pydantic import Field, field_validator

from attnio.schema import Message, Name, Named
from graph_store.errors import NotFoundError
from graph_store.ids import format_id, parse_id
from graph_store.records import Entity, Fact
from graph_store.store import Store

MAX_RESULTS = 100
MAX_PAGE = 1000


class Search(Message):
    q: Annotated[Name, Field(description="A name, or the start of one.")]
    limit: int = Field(default=10, ge=1, le=MAX_RESULTS)


class Paging(Message):
    limit: int = Field(default=100, ge=1, le=MAX_PAGE)
    after: str | None = Field(default=None, description="The `next` of the page before.")

    @field_validator("after")
    @classmethod
    def _is_an_id(cls, after: str | None) -> str | None:
        if after is not None and parse_id(after) is None:
            raise ValueError("expected the `next` of the page before")
        return after


class EntityInfo(Named):
    namespace: str
    language: str
    aliases: list[str]
    types: list[str]
    degree: int


class SearchResults(Message):
    entities: list[EntityInfo]


class FactInfo(Message):
    id: str
    head: Named
    relation: str
    tail: Named
    sources: dict[str, float] = Field(description="Each source's highest weight for this fact.")


class FactPage(Message):
    revision: int
    facts: list[FactInfo]
    next: str | None = Field(description="Pass it as `after` for the next page. Null on the last.")


class GraphStats(Message):
    entities: int
    facts: int
    revision: int
    sources: dict[str, int] = Field(description="How many facts each source asserts.")


def search(store: Store, wanted: Search) -> SearchResults:
    found, _ = store.read(lambda: store.search(wanted.q, wanted.limit))
    return SearchResults(entities=[_entity_info(entity) for entity in found])


def entity(store: Store, entity_id: str) -> EntityInfo:
    return _entity_info(store.entity(_number(entity_id)))


def facts(store: Store, entity_id: str, paging: Paging) -> FactPage:
    number = _number(entity_id)
    after = parse_id(paging.after or "")

    def read_page() -> list[Fact]:
        store.entity(number)  # An unknown entity is an error, not an empty page.
        return store.facts(number, paging.limit + 1, after)  # One more shows if a page follows.

    found, revision = store.read(read_page)
    page = [_fact_info(fact) for fact in found[: paging.limit]]
    following = page[-1].id if len(found) > len(page) else None
    return FactPage(revision=revision, facts=page, next=following)


def stats(store: Store) -> GraphStats:
    return GraphStats.model_validate(store.stats(), from_attributes=True)


def _number(entity_id: str) -> int:
    number = parse_id(entity_id) if isinstance(entity_id, str) else None
    if number is None:
        raise NotFoundError(
            f"{entity_id!r:.80} is not an entity's id, which has 16 hexadecimal digits. "
            "Search for the name to get its id."
        )
    return number


def _entity_info(entity: Entity) -> EntityInfo:
    return EntityInfo(
        id=format_id(entity.id),
        name=entity.name,
        namespace=entity.namespace,
        language=entity.language,
        aliases=list(entity.aliases),
        types=list(entity.types),
        degree=entity.degree,
    )


def _fact_info(fact: Fact) -> FactInfo:
    return FactInfo(
        id=format_id(fact.id),
        head=Named(id=format_id(fact.head), name=fact.head_name),
        relation=fact.relation,
        tail=Named(id=format_id(fact.tail), name=fact.tail_name),
        sources=fact.sources,
    )
