"""An entity's facts by relation and direction, so that a hub can be read a few at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from graph_store import facts
from graph_store.aliases import normalise
from graph_store.claims import standing
from graph_store.columns import StoredFact
from graph_store.offence import offence
from graph_store.records import Entity, Group, Selection
from graph_store.snapshot import Snapshot

MOST_FACTS = 2_000
"""In one answer. The groups after that are counted, and given no facts."""


class _Place(NamedTuple):
    """A fact, by the fields that order it in its group."""

    negated_weight: float
    negated_degree: int
    name: str
    fact: int
    offensive: bool


def groups(now: Snapshot, entity: Entity, wanted: Selection) -> list[Group]:
    # Sets, since Ladybug walks a self-loop from both of its ends.
    members: defaultdict[tuple[bool, str], set[_Place]] = defaultdict(set)
    for key, place in _selected(now, entity, wanted):
        members[key].add(place)
    shown, left = {}, MOST_FACTS
    for key in sorted(members, key=lambda key: (-len(members[key]), key)):
        shown[key] = sorted(members[key])[wanted.offset :][: min(wanted.limit, left)]
        left -= len(shown[key])
    ids = [place.fact for places in shown.values() for place in places]
    found = {fact.id: fact for fact in facts.with_ids(now, ids)}
    return [
        Group(
            relation,
            reverse,
            len(members[reverse, relation]),
            [found[place.fact] for place in places],
            [place.fact for place in places if place.offensive],
        )
        for (reverse, relation), places in shown.items()
    ]


def _selected(
    now: Snapshot, entity: Entity, wanted: Selection
) -> Iterator[tuple[tuple[bool, str], _Place]]:
    own, text = (entity.name, entity.language), normalise(wanted.text)
    for row in now.rows("any_edges", ids=[entity.id]):
        _, fact, relation, reverse, claims, curation, other, name, language, degree = row
        if wanted.relation not in (None, relation) or wanted.reverse not in (None, reverse):
            continue
        far = (name or "", language)
        ends, said = (
            ((other, entity.id), (far, own)) if reverse else ((entity.id, other), (own, far))
        )
        stored = StoredFact(fact, ends[0], relation, ends[1], None, claims, curation)
        status = facts.status(stored, *said)
        if status == "absent" or wanted.status not in (None, status):
            continue
        if not text or any(text in each or text in normalise(each) for each in (far[0], relation)):
            stands = standing(claims, curation)
            weight = stands.weight if stands else -1  # The retracted come last.
            offensive = status != "live" and bool(offence(said[0], relation, said[1]))
            yield (reverse, relation), _Place(-weight, -(degree or 0), far[0], fact, offensive)
