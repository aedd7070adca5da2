"""How the text columns are encoded."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from graph_store.database import Row
from graph_store.offence import offence
from graph_store.records import Entity, Link, Node

MAX_KEY_LENGTH = 2_000
"""Characters. Neo4j's index keys end near 8 kB."""

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


class Entry(NamedTuple):
    """An entity under an alias key. Entries sort best first."""

    kind: int
    negated_degree: int
    entity: int


class StoredEntity(NamedTuple):
    """A row of the entity table, in the order of its columns."""

    id: int
    namespace: str
    language: str
    name: str | None = None
    degree: int | None = None
    sample: str | None = None
    labels: str | None = None
    curation: str | None = None


class StoredFact(NamedTuple):
    """A row of the fact table, likewise. `claims.py` reads its last two columns."""

    id: int
    head: int
    relation: str
    tail: int
    live: bool | None = None
    claims: str | None = None
    curation: str | None = None


def merged_into(curation: str | None) -> int | None:
    """Where an entity's curation redirects it. That entity may redirect in its turn."""
    return json.loads(curation).get("merged_into") if curation else None


def decode_labels(labels: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    aliases, types = json.loads(labels) if labels else ((), ())
    return tuple(aliases), tuple(types)


def encode_labels(aliases: Iterable[str], types: Iterable[str]) -> str | None:
    labels = [list(aliases), list(types)]
    return encode(labels) if any(labels) else None


def decode_entries(entries: str | None) -> list[Entry]:
    """Words of the form `id:kind:degree`, best first."""
    fields = (entry.split(":") for entry in (entries or "").split())
    return [Entry(int(kind), -int(degree), int(entity)) for entity, kind, degree in fields]


def encode_entries(entries: Iterable[Entry]) -> str | None:
    return " ".join(f"{entity}:{kind:d}:{-negated}" for kind, negated, entity in entries) or None


def storable(key: str) -> bool:
    """Whether the alias table can hold a key. Half a surrogate pair is not text."""
    return 0 < len(key) <= MAX_KEY_LENGTH and (
        key.isascii() or not any("\ud800" <= character <= "\udfff" for character in key)
    )


# Keyed by the whole row, so never stale. Neighbourhoods then share their popular targets.
@lru_cache(maxsize=1 << 16)
def decode_node(entity: int, name: str, language: str, degree: int, sample: str | None) -> Node:
    links = map(Link._make, json.loads(sample)) if sample else ()
    return Node(entity, name, language, degree, tuple(_inoffensive(name, language, links)))


def _inoffensive(name: str, language: str, links: Iterable[Link]) -> Iterator[Link]:
    for link in links:
        head, tail = (link.name, name) if link.reverse else (name, link.name)
        if not offence((head, language), link.relation, (tail, language)):
            yield link


def decode_entity(row: Row) -> Entity:
    entity, namespace, language, name, degree, _, labels, _ = row
    return Entity(entity, name, namespace, language, *decode_labels(labels), degree)
