"""Which items have been decided. A merge gives facts and pairs new ids, and decisions follow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

from attnio.review.findings import ItemId
from graph_store.ids import fact_id, parse_id
from graph_store.notes import DECISION
from graph_store.profiles import Profiles
from graph_store.store import Store

ALL = 1 << 30

Subject = int | tuple[int, str, int]
"""An entity, or a fact's head, relation and tail."""


class Decisions:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._made: defaultdict[str, set[frozenset[int | None]]] = defaultdict(set)
        for name in store.notes(DECISION, ALL):
            kind, *subjects = name.split("-")
            self._made[kind].add(frozenset(map(parse_id, subjects)))

    def __contains__(self, item: ItemId) -> bool:
        """In any order, since which of two facts is the more doubtful can change."""
        return frozenset(item.subjects) in self._made[item.kind]

    def among(self, items: Mapping[ItemId, Sequence[Subject]]) -> set[ItemId]:
        """Those that were decided, under this id or one that they had before a merge."""
        items = {item: subjects for item, subjects in items.items() if self._made[item.kind]}
        with self._store.scan() as scan:
            profiles = Profiles(scan.now)
            profiles.fetch({end for each in items.values() for one in each for end in _ends(one)})
            former = {id: [_ids(profiles, one) for one in each] for id, each in items.items()}
        return {item for item, ids in former.items() if item in self or self._once(item, ids)}

    def _once(self, item: ItemId, ids: list[set[int]]) -> bool:
        return any(len(each) > 1 for each in ids) and any(
            len(made) == len(ids) and all(not each.isdisjoint(made) for each in ids)
            for made in self._made[item.kind]
        )


def _ends(subject: Subject) -> tuple[int, ...]:
    return (subject,) if isinstance(subject, int) else (subject[0], subject[2])


def _ids(profiles: Profiles, subject: Subject) -> set[int]:
    families = [set(profiles.family(e)) if profiles.get(e) else {e} for e in _ends(subject)]
    if isinstance(subject, int):
        return families[0]
    return {fact_id(head, subject[1], tail) for head, tail in product(*families)}
