"""What marks say of the graph as it is now, after merges and retractions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from attnio.feedback.stored import MarkedFact, all_marks
from graph_store.ids import fact_id
from graph_store.records import Fact
from graph_store.store import Store


@dataclass(frozen=True)
class Marks:
    good: int = 0
    """How many paths over this fact were marked good."""
    bad: int = 0
    wrong: int = 0
    """How many marks call the fact itself untrue."""


def fact_marks(store: Store) -> dict[int, Marks]:
    """By the id that each fact has now. Facts that no source or curator knows of are left out."""
    marked = [(mark.rating, mark.facts) for mark in all_marks(store)]
    now = facts_now(store, (fact for _, facts in marked for fact in facts))
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for rating, facts in marked:
        for number, wrong in {now[f.id].id: f.wrong for f in facts if f.id in now}.items():
            counts[number].update({rating: 1, "wrong": int(wrong)})
    return {number: Marks(**count) for number, count in counts.items()}


def facts_now(store: Store, marked: Iterable[MarkedFact]) -> dict[str, Fact]:
    """By the id that was marked. A merge gives a fact other ends, and so another id."""
    facts = {int(fact.id, 16): fact for fact in marked}
    found = {facts[fact.id].id: fact for fact in store.facts_with_ids(facts)}

    @cache
    def survivor(entity: str) -> int:
        return survivor_of(store, entity)

    moved = {
        fact.id: fact_id(survivor(fact.head.id), fact.relation, survivor(fact.tail.id))
        for fact in facts.values()
        if fact.id not in found or found[fact.id].status != "live"
    }
    there = {fact.id: fact for fact in store.facts_with_ids(set(moved.values()))}
    return found | {old: there[new] for old, new in moved.items() if new in there}


def survivor_of(store: Store, entity: str) -> int:
    return next((found.id for found in store.named(entity)), int(entity, 16))


def starts_of(facts: Sequence[Fact]) -> list[int]:
    """The entities from which these facts can be walked in this order."""

    def leads_on(here: int) -> bool:
        for fact in facts:
            if here not in (fact.head, fact.tail):
                return False
            here = fact.tail if here == fact.head else fact.head
        return True

    return list(filter(leads_on, dict.fromkeys((facts[0].head, facts[0].tail))))
