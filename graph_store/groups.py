"""An entity's facts by relation and direction, so that a hub can be read a few at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graph_store import facts
from graph_store.aliases import normalise
from graph_store.claims import Ruling, standing
from graph_store.columns import StoredFact
from graph_store.offence import offence
from graph_store.records import Entity, Group, Selection, Status
from graph_store.snapshot import Snapshot

MOST_FACTS = 2_000
"""In one answer. The groups after that are counted, and given no facts."""


class Member(NamedTuple):
    """A fact, with the fields that order it in its group first. The name is its other end's."""

    negated_weight: float
    negated_degree: int
    name: str
    fact: int
    status: Status
    offensive: bool


Members = Mapping[tuple[bool, str], Sequence[Member]]
"""By whether the entity is the tail, and by relation."""


def members(now: Snapshot, entity: Entity) -> Members:
    # Sets, since Ladybug walks a self-loop from both of its ends.
    found: defaultdict[tuple[bool, str], set[Member]] = defaultdict(set)
    for row in now.rows("any_edges", ids=[entity.id]):
        _, fact, relation, reverse, claims, curation, other, name, language, degree = row
        ends = [(entity.id, (entity.name, entity.language)), (other, (name or "", language))]
        (head, head_said), (tail, tail_said) = reversed(ends) if reverse else ends
        stored = StoredFact(fact, head, relation, tail, None, claims, curation)
        if (status := facts.status(stored, head_said, tail_said)) != "absent":
            offensive = status != "live" and bool(offence(head_said, relation, tail_said))
            member = Member(
                -_weight(claims, curation), -(degree or 0), name or "", fact, status, offensive
            )
            found[reverse, relation].add(member)
    return {key: sorted(each) for key, each in found.items()}


def groups(now: Snapshot, every: Members, wanted: Selection) -> list[Group]:
    kept = {key: some for key in every if (some := _selected(*key, every[key], wanted))}
    shown, left = {}, MOST_FACTS
    for key in sorted(kept, key=lambda key: (-len(kept[key]), key)):
        shown[key] = kept[key][wanted.offset :][: min(wanted.limit, left)]
        left -= len(shown[key])
    ids = [member.fact for page in shown.values() for member in page]
    found = {fact.id: fact for fact in facts.with_ids(now, ids)}
    return [
        Group(
            relation,
            reverse,
            len(kept[reverse, relation]),
            [found[member.fact] for member in page],
            [member.fact for member in page if member.offensive],
        )
        for (reverse, relation), page in shown.items()
    ]


def _weight(claims: str | None, curation: str | None) -> float:
    """As if it were not retracted, so that a fact keeps its place when it is."""
    stands = standing(
        claims, curation and Ruling.decode(curation)._replace(retracted=False).encode()
    )
    return stands.weight if stands else 0


def _selected(
    reverse: bool, relation: str, group: Sequence[Member], wanted: Selection
) -> list[Member]:
    if wanted.relation not in (None, relation) or wanted.reverse not in (None, reverse):
        return []
    found = [member for member in group if wanted.status in (None, member.status)]
    text = normalise(wanted.text)

    def holds_text(name: str) -> bool:
        return text in name or text in normalise(name)

    return found if holds_text(relation) else [each for each in found if holds_text(each.name)]
