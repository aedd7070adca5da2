"""Short ways to write the tests' graphs."""

from graph_store.ids import entity_id
from graph_store.records import TABLES, Entity, Term, Triple
from graph_store.store import Store


def term(name: str | Term) -> Term:
    return name if isinstance(name, Term) else Term(name, name)


def triple(head: str | Term, relation: str, tail: str | Term, weight: float = 1.0) -> Triple:
    return Triple(term(head), relation, term(tail), weight)


def id_of(key: str) -> int:
    return entity_id(TABLES, "", key)


def names(entities: list[Entity]) -> list[str]:
    return [entity.name for entity in entities]


def walks(store: Store, name: str, *sources: str) -> list[tuple[str, bool, str]]:
    [around] = store.pull([id_of(name)], frozenset(sources) or None)
    return [(edge.relation, edge.reverse, edge.target.name) for edge in around.edges]


FILMS = [
    triple("Jaws", "directed_by", "Steven Spielberg"),
    triple("Duel", "directed_by", "Steven Spielberg"),
    triple("Jaws", "has_genre", "Thriller"),
    triple("Alien", "directed_by", "Ridley Scott"),
]
