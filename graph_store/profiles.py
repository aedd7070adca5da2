"""A curated entity: what its sources say, kept apart from what curators changed."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from graph_store.columns import StoredEntity, decode_labels, encode
from graph_store.snapshot import Snapshot


class Description(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()

    def with_more(self, others: Iterable["Description"]) -> "Description":
        """An entity keeps its first name, and later ones become aliases."""
        every = [self, *others]
        names = dict.fromkeys(name for each in every for name in (each.name, *each.aliases))
        types = dict.fromkeys(kind for each in every for kind in each.types)
        return Description(self.name, tuple(names)[1:], tuple(types))


@dataclass(frozen=True)
class Profile:
    """Stored in the column `curation`, from the first change to an entity or one of its facts."""

    given: Description
    name: str | None = None
    aliases: dict[str, bool] | None = None
    """True for those added, and False for those removed."""
    types: dict[str, bool] | None = None
    created: bool = False
    """If so, it exists without a fact."""
    merged_into: int | None = None
    merged: tuple[int, ...] = ()

    @classmethod
    def of(cls, row: StoredEntity) -> "Profile | None":
        if not row.curation:
            return cls(Description(row.name, *decode_labels(row.labels))) if row.name else None
        stored: dict[str, Any] = json.loads(row.curation)
        name, aliases, types = stored.pop("given")
        given = Description(name, tuple(aliases), tuple(types))
        return cls(given, merged=tuple(stored.pop("merged", ())), **stored)

    def encode(self) -> str:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return encode({name: value for name, value in values.items() if value})


class Profiles:
    """The profiles of a revision, read when first needed, under the changes made so far."""

    def __init__(self, base: Snapshot) -> None:
        self.rows: dict[int, StoredEntity | None] = {}
        """As stored."""
        self.changed: dict[int, Profile] = {}
        self._base = base
        self._stored: dict[int, Profile | None] = {}

    def fetch(self, ids: Collection[int]) -> None:
        missing = [entity for entity in ids if entity not in self.rows]
        self.rows |= dict.fromkeys(missing)
        self.rows |= {row.id: row for row in self._base.stored_entities(missing)}

    def get(self, entity: int) -> Profile | None:
        if entity in self.changed:
            return self.changed[entity]
        if entity not in self._stored:
            self.fetch([entity])
            row = self.rows[entity]
            self._stored[entity] = row and Profile.of(row)
        return self._stored[entity]

    def __getitem__(self, entity: int) -> Profile:
        profile = self.get(entity)
        if profile is None:
            raise KeyError(entity)
        return profile

    def update(self, entity: int, **values: Any) -> None:
        self.changed[entity] = replace(self[entity], **values)

    def survivor(self, entity: int) -> int:
        """Where an entity's redirects end."""
        while (profile := self.get(entity)) and profile.merged_into is not None:
            entity = profile.merged_into
        return entity

    def family(self, entity: int) -> Iterator[int]:
        """An entity, and all that were merged into it."""
        yield entity
        for merged in self[entity].merged:
            yield from self.family(merged)

    def exists(self, entity: int, asserted: bool) -> bool:
        """`asserted` says whether a source or a curator has given any fact of it."""
        return self[entity].merged_into is None and (
            asserted or any(self[each].created for each in self.family(entity))
        )

    def description(self, entity: int) -> Description:
        profile = self[entity]
        own = Description(profile.name or profile.given.name)
        name, aliases, types = own.with_more(
            [profile.given, *map(self.description, profile.merged)]
        )
        aliases = tuple(alias for alias in _edited(aliases, profile.aliases) if alias != name)
        return Description(name, aliases, _edited(types, profile.types))


def _edited(given: tuple[str, ...], edits: dict[str, bool] | None) -> tuple[str, ...]:
    wanted = dict.fromkeys(given, True) | dict(sorted((edits or {}).items()))
    return tuple(label for label, kept in wanted.items() if kept)
