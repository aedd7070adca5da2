"""How the text columns are encoded, and what a fact's sources and curation add up to."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from graph_store.database import Row
from graph_store.records import Entity, Link, Node
from graph_store.store import Sources

CURATOR = "curated"
"""The source shown for a fact that stands on a curator's word."""
MAX_KEY_LENGTH = 2_000
"""Characters. Neo4j's index keys end near 8 kB."""

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


class Standing(NamedTuple):
    source: str
    weight: float
    curated: bool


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


def decode_claims(claims: str | None) -> dict[str, float]:
    return json.loads(claims) if claims else {}


def encode_claims(claims: Mapping[str, float]) -> str | None:
    return encode(claims) if claims else None


@lru_cache(maxsize=1 << 14)
def standing(claims: str | None, curation: str | None, sources: Sources = None) -> Standing | None:
    """Who a fact stands on, and with what weight. None if it doesn't count.

    Curation is `{"retracted": true}` or `{"weight": number}`, and overrules the sources.
    """
    verdict = json.loads(curation) if curation else {}
    weights = decode_claims(claims)
    if "weight" in verdict and not weights:
        weights = {CURATOR: verdict["weight"]}
    counted = [source for source in weights if sources is None or source in sources]
    if verdict.get("retracted") or not counted:
        return None
    best = min(counted, key=lambda source: (-weights[source], source))
    return Standing(best, verdict.get("weight", weights[best]), "weight" in verdict)


def merged_into(curation: str | None) -> int | None:
    """Where an entity's curation redirects it. A redirect never points at another."""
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


def storable(key: str) -> bool:
    """Whether the alias table can hold a key. Half a surrogate pair is not text."""
    return 0 < len(key) <= MAX_KEY_LENGTH and (
        key.isascii() or not any("\ud800" <= character <= "\udfff" for character in key)
    )


# Keyed by the whole row, so never stale. Neighbourhoods then share their popular targets.
@lru_cache(maxsize=1 << 16)
def decode_node(entity: int, name: str, language: str, degree: int, sample: str | None) -> Node:
    links = tuple(map(Link._make, json.loads(sample))) if sample else ()
    return Node(entity, name, language, degree, links)


def decode_entity(row: Row) -> Entity:
    entity, namespace, language, name, degree, _, labels, _ = row
    return Entity(entity, name, namespace, language, *decode_labels(labels), degree)
