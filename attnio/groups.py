"""An entity's facts by relation and direction: each group's size, and its first few."""

from typing import Literal

from pydantic import Field

from attnio.browsing import MAX_PAGE, EntityInfo, FactInfo, entity_info, fact_info, one_entity
from attnio.schema import Message, Name
from graph_store.ids import format_id
from graph_store.records import Entity, Group, Selection
from graph_store.store import Store


class GroupQuery(Message):
    relation: Name | None = None
    reverse: bool | None = Field(default=None, description="True where the entity is the tail.")
    status: Literal["live", "withheld", "retracted"] | None = None
    q: Name | None = Field(default=None, description="Part of the relation, or of the other end.")
    limit: int = Field(default=5, ge=0, le=MAX_PAGE, description="Facts of each group.")
    offset: int = Field(default=0, ge=0, description="How many of each group to skip.")


class FactGroup(Message):
    relation: str
    reverse: bool
    count: int
    facts: list[FactInfo] = Field(description="The heaviest first, then the best connected.")
    offensive: list[str] = Field(
        description="Which of them are withheld, or retracted and flagged."
    )


class FactGroups(Message):
    revision: int
    entity: EntityInfo
    groups: list[FactGroup] = Field(description="The largest first.")


def fact_groups(store: Store, entity_id: str, query: GroupQuery) -> FactGroups:
    wanted = Selection(text=query.q or "", **query.model_dump(exclude={"q"}))

    def job() -> tuple[Entity, list[Group]]:
        entity = one_entity(store, entity_id)
        return entity, store.groups(entity.id, wanted)

    (entity, found), revision = store.read(job)
    return FactGroups(revision=revision, entity=entity_info(entity), groups=list(map(_info, found)))


def _info(group: Group) -> FactGroup:
    return FactGroup(
        relation=group.relation,
        reverse=group.reverse,
        count=group.size,
        facts=list(map(fact_info, group.facts)),
        offensive=list(map(format_id, group.offensive)),
    )
