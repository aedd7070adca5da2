"""What goes into the store and what comes out of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

TABLES = "table"
"""The namespace that all plain tables share, OpenDialKG's included."""
CURATOR = "curated"
"""The source of the facts that curators added."""

Sources = frozenset[str] | None
"""The sources whose facts count, or None for all."""

Status = Literal["live", "withheld", "retracted", "absent"]
"""Withheld is flagged as offensive. Absent has a ruling, but no source asserts it now."""


class Term(NamedTuple):
    """One end of a triple, as a file gives it. Its namespace, language and key are its identity."""

    name: str
    key: str
    namespace: str = TABLES
    language: str = ""
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()


class Triple(NamedTuple):
    head: Term
    relation: str
    tail: Term
    weight: float = 1.0


class Link(NamedTuple):
    """One of an entity's own edges, by name alone. `reverse` if the entity is the fact's tail."""

    relation: str
    reverse: bool
    name: str


class Node(NamedTuple):
    """An entity as the model sees it."""

    id: int
    name: str
    language: str
    degree: int
    sample: tuple[Link, ...]
    """One edge from each of its `SAMPLE` commonest relations and directions, for in-flow."""


SAMPLE = 4


class Edge(NamedTuple):
    """A fact, walked away from an entity."""

    fact: int
    relation: str
    reverse: bool
    target: Node
    source: str
    """The source that gives the fact its highest weight."""
    weight: float
    fan_out: int
    """How many edges leave the entity by this relation and direction, before any cap."""


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """The edges that leave an entity, capped.

    Edges of one relation and direction stand together, the ones most worth keeping first.
    The store returns the same object until a change touches it, so it can key a weak cache.
    """

    node: Node
    edges: tuple[Edge, ...]
    cut: int
    """How many edges the cap left out."""


class Match(NamedTuple):
    """An entity that an alias key names."""

    node: Node
    kind: int
    """An `aliases.Kind`."""


@dataclass(frozen=True)
class Entity:
    id: int
    name: str
    namespace: str
    language: str
    aliases: tuple[str, ...]
    types: tuple[str, ...]
    degree: int


@dataclass(frozen=True)
class Fact:
    id: int
    head: int
    head_name: str
    relation: str
    tail: int
    tail_name: str
    sources: dict[str, float]
    """Each source that asserts it, with that source's highest weight."""
    weight: float
    status: Status


class Selection(NamedTuple):
    """Which of an entity's facts to group, and which of each group to give. None is any."""

    limit: int
    offset: int = 0
    relation: str | None = None
    reverse: bool | None = None
    status: Status | None = None
    text: str = ""
    """Part of the relation, or of the other end's name."""


class Group(NamedTuple):
    """An entity's facts of one relation and direction."""

    relation: str
    reverse: bool
    size: int
    facts: list[Fact]
    offensive: list[int]
    """Those of `facts` that are withheld, or are flagged and retracted."""


@dataclass(frozen=True)
class Stats:
    entities: int
    facts: int
    revision: int
    sources: dict[str, int]
    """How many facts each source asserts."""


@dataclass(frozen=True)
class Written:
    """What a load or an unload did. `added` and `present` together count the triples given."""

    added: int
    present: int
    retracted: int
    revision: int
