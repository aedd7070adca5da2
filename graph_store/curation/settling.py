"""The rows that follow from a few edits: degrees, samples, alias keys and counts.

A load works the same out in bulk, in `entity_changes.py`, and a property test holds both to one
model.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from graph_store.claims import asserted, counted_for, standing
from graph_store.columns import (
    Entry,
    StoredEntity,
    StoredFact,
    decode_entries,
    encode,
    encode_entries,
    encode_labels,
)
from graph_store.curation.workspace import Workspace
from graph_store.draft import Draft, Gains
from graph_store.keying import Revised, keyed
from graph_store.records import SAMPLE
from graph_store.tables import ALIASES, ENTITIES, FACTS


@dataclass
class _Around:
    """An entity's facts, by relation and direction."""

    sizes: Counter[tuple[str, bool]] = field(default_factory=Counter)
    heaviest: dict[tuple[str, bool], tuple[float, int]] = field(default_factory=dict)
    asserted: bool = False

    def add(
        self, group: tuple[str, bool], claims: str | None, curation: str | None, ids: set[int]
    ) -> None:
        self.asserted |= bool(ids) and asserted(claims, curation)
        if ids and (stands := standing(claims, curation)):
            self.sizes[group] += len(ids)
            best = (-stands.weight, min(ids))
            self.heaviest[group] = min(best, self.heaviest.get(group, best))

    def sampled(self) -> dict[tuple[str, bool], int]:
        commonest = sorted(self.sizes, key=lambda group: (-self.sizes[group], group))[:SAMPLE]
        return {group: self.heaviest[group][1] for group in commonest}


def settle(space: Workspace, draft: Draft) -> Gains:
    stored = {fact for fact, row in space.stored_facts.items() if row}
    facts = [row for row in space.changed_facts.values() if row != space.stored_facts[row.id]]
    revised = revised_entities(space)
    rows = space.profiles.rows
    differing = [new for old, new in revised if new != old]
    draft.put_rows(ENTITIES, differing, {entity for entity, row in rows.items() if row})
    draft.put_rows(FACTS, facts, stored)
    _write_aliases(space, draft, revised)

    sources: Counter[str] = Counter()
    shown = 0
    for row in facts:
        old = space.stored_facts[row.id] or StoredFact(*row[:4])
        shown += bool(row.live) - bool(old.live)
        sources.update(counted_for(row.claims, row.curation))
        sources.subtract(counted_for(old.claims, old.curation))
    entities = sum(bool(new.name) - bool(old and old.name) for old, new in revised)
    return Gains(entities, shown, sources)


def revised_entities(space: Workspace) -> list[Revised]:
    profiles = space.profiles
    edited = {*profiles.changed, *map(profiles.survivor, profiles.changed)}
    # A sample holds names, so a new name reaches an entity's neighbours.
    renamed = [
        entity
        for entity in edited
        if (row := profiles.rows[entity])
        and row.name not in (None, profiles.description(entity).name)
    ]
    neighbours = {row[6] for row in space.base.rows("edges", ids=renamed)} if renamed else set()
    around = _around(space, edited | neighbours)
    sampled = {entity: each.sampled() for entity, each in around.items()}
    space.fetch_facts({fact for sample in sampled.values() for fact in sample.values()})
    targets = {
        entity: {group: _far_end(space, fact, group[1]) for group, fact in sample.items()}
        for entity, sample in sampled.items()
    }
    profiles.fetch({*around, *(end for each in targets.values() for end in each.values())})
    return [
        (profiles.rows[entity], _row(space, entity, around[entity], targets[entity]))
        for entity in sorted(around)
    ]


def _around(space: Workspace, ids: Collection[int]) -> dict[int, _Around]:
    found = {entity: _Around() for entity in ids}
    groups = space.base.rows("groups", ids=list(ids)) if ids else []
    for entity, relation, reverse, claims, curation, facts in groups:
        unchanged = set(facts).difference(space.changed_facts)
        found[entity].add((relation, reverse), claims, curation, unchanged)
    for row in space.changed_facts.values():
        for end in {row.head, row.tail}:
            found[end].add((row.relation, end != row.head), row.claims, row.curation, {row.id})
    return found


def _far_end(space: Workspace, fact: int, reverse: bool) -> int:
    row = space.fact(fact)
    assert row
    return row.head if reverse else row.tail


def _row(
    space: Workspace, entity: int, around: _Around, targets: dict[tuple[str, bool], int]
) -> StoredEntity:
    profiles, old = space.profiles, space.profiles.rows[entity]
    profile = profiles[entity]
    curation = profile.encode() if entity in profiles.changed else old and old.curation
    row = StoredEntity(entity, *space.home(entity), curation=curation or None)
    if not profiles.exists(entity, around.asserted):
        return row
    name, aliases, types = profiles.description(entity)
    sample = [(*group, profiles.description(end).name) for group, end in targets.items()]
    return row._replace(
        name=name,
        degree=around.sizes.total(),
        sample=encode(sample) if sample else None,
        labels=encode_labels(aliases, types),
    )


def _write_aliases(space: Workspace, draft: Draft, revised: list[Revised]) -> None:
    wanted: defaultdict[str, dict[int, Entry | None]] = defaultdict(dict)
    for key, entity, kind, degree in keyed(revised, draft):
        wanted[key][entity] = None if kind is None else Entry(kind, -degree, entity)
    stored = dict(map(tuple, space.base.rows("aliases", keys=list(wanted)))) if wanted else {}
    rows = []
    for key, changed in wanted.items():
        kept = [entry for entry in decode_entries(stored.get(key)) if entry.entity not in changed]
        entries = sorted([*kept, *filter(None, changed.values())])
        popularity = max((-entry.negated_degree for entry in entries), default=None)
        rows.append((key, encode_entries(entries), popularity))
    draft.put_rows(ALIASES, rows, stored)
