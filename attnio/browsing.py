"""Looking around the graph: search, one entity, its facts, and the totals."""

from typing import Annotated

from pydantic import Field, field_validator

from attnio.schema import Message, Name, Named
from graph_store.errors import AmbiguousError, NotFoundError
from graph_store.ids import format_id, parse_id
from graph_store.records import Entity, Fact, Status
from graph_store.store import Store

MAX_RESULTS = 100
MAX_PAGE = 1000


class Search(Message):
    q: Annotated[Name, Field(description="A name, or the start of one.")]
    limit: int = Field(default=10, ge=1, le=MAX_RESULTS)


class Paging(Message):
    limit: int = Field(default=100, ge=1, le=MAX_PAGE)
    after: str | None = Field(default=None, description="The `next` of the page before.")
    retracted: bool = Field(default=False, description="List the retracted facts instead.")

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
    weight: float
    status: Status = Field(description="`withheld` is flagged as offensive, and not in answers.")


class FactPage(Message):
    revision: int
    facts: list[FactInfo]
    next: str | None = Field(description="Pass it as `after` for the next page. Null on the last.")


class GraphStats(Message):
    entities: int
    facts: int
    revision: int
    sources: dict[str, int] = Field(description="How many facts each source asserts.")


class RelationInfo(Message):
    name: str
    facts: int
    wording: str | None = Field(description="What a curator gave it.")


class Relations(Message):
    relations: list[RelationInfo]


def search(store: Store, wanted: Search) -> SearchResults:
    found, _ = store.read(lambda: store.search(wanted.q, wanted.limit))
    return SearchResults(entities=[entity_info(entity) for entity in found])


def entity(store: Store, entity_id: str) -> EntityInfo:
    return entity_info(one_entity(store, entity_id))


def facts(store: Store, entity_id: str, paging: Paging) -> FactPage:
    after = parse_id(paging.after or "")

    def read_page() -> list[Fact]:
        number = one_entity(store, entity_id).id
        # One more shows if a page follows.
        return store.facts(number, paging.limit + 1, after, retracted=paging.retracted)

    found, revision = store.read(read_page)
    page = [fact_info(fact) for fact in found[: paging.limit]]
    following = page[-1].id if len(found) > len(page) else None
    return FactPage(revision=revision, facts=page, next=following)


def fact(store: Store, fact_id: str) -> FactInfo:
    number = parse_id(str(fact_id))
    if found := store.facts_with_ids([] if number is None else [number]):
        return fact_info(found[0])
    raise NotFoundError(
        f"No fact has the id {fact_id!r:.80}. A path's steps give their facts' ids."
    )


def relations(store: Store) -> Relations:
    wordings = store.wordings()
    counts = dict.fromkeys(wordings, 0) | dict(store.relations())
    return Relations(
        relations=[
            RelationInfo(name=name, facts=counts[name], wording=wordings.get(name))
            for name in sorted(counts, key=lambda name: (-counts[name], name))
        ]
    )


def stats(store: Store) -> GraphStats:
    return GraphStats.model_validate(store.stats(), from_attributes=True)


def one_entity(store: Store, text: str) -> Entity:
    """An id, through any merge, or a name that only one entity has."""
    found = store.named(text) if isinstance(text, str) else []
    if len(found) > 1:
        raise AmbiguousError.among(text, {e.id: f"{e.namespace} {e.language}" for e in found})
    if not found:
        raise NotFoundError(f"No entity has the id or name {text!r:.80}. Search for it by name.")
    return found[0]


def entity_info(entity: Entity) -> EntityInfo:
    return EntityInfo(
        id=format_id(entity.id),
        name=entity.name,
        namespace=entity.namespace,
        language=entity.language,
        aliases=list(entity.aliases),
        types=list(entity.types),
        degree=entity.degree,
    )


def fact_info(fact: Fact) -> FactInfo:
    return FactInfo(
        id=format_id(fact.id),
        head=Named(id=format_id(fact.head), name=fact.head_name),
        relation=fact.relation,
        tail=Named(id=format_id(fact.tail), name=fact.tail_name),
        sources=fact.sources,
        weight=fact.weight,
        status=fact.status,
    )
