"""Facts as people see them: with names, sources and a status."""

from collections.abc import Collection

from graph_store.claims import Ruling, asserted, source_weights, standing
from graph_store.columns import StoredFact
from graph_store.offence import Said, offence
from graph_store.profiles import Profiles
from graph_store.records import CURATOR, Fact, Status
from graph_store.snapshot import Snapshot


def status(row: StoredFact, head: Said, tail: Said) -> Status:
    if stands := standing(row.claims, row.curation):
        return "live" if stands.allowed or not offence(head, row.relation, tail) else "withheld"
    return "retracted" if Ruling.decode(row.curation).retracted else "absent"


def with_ids(now: Snapshot, ids: Collection[int]) -> list[Fact]:
    """Those that are asserted or ruled on, in the order asked."""
    rows = {
        row.id: row
        for row in now.stored_facts(ids)
        if row.curation or asserted(row.claims, row.curation)
    }
    profiles = Profiles(now)
    profiles.fetch({end for row in rows.values() for end in (row.head, row.tail)})
    return [_fact(rows[fact], profiles) for fact in ids if fact in rows]


def page(now: Snapshot, entity: int, limit: int, after: int, retracted: bool) -> list[Fact]:
    query = "retracted_facts" if retracted else "facts"
    # Twice the limit, since Ladybug walks a self-loop from both of its ends.
    rows = now.rows(query, ids=[entity], limit=2 * limit, after=after)
    return with_ids(now, list(dict.fromkeys(fact for (fact,) in rows))[:limit])


def _said(entity: int, profiles: Profiles) -> Said:
    row = profiles.rows[entity]
    assert row
    return row.name or profiles.description(entity).name, row.language


def _fact(row: StoredFact, profiles: Profiles) -> Fact:
    head, tail = _said(row.head, profiles), _said(row.tail, profiles)
    ruling, sources = Ruling.decode(row.curation), source_weights(row.claims)
    weight = max(sources.values(), default=1.0) if ruling.weight is None else ruling.weight
    sources = dict(sorted(sources.items())) | ({CURATOR: weight} if ruling.added else {})
    ends = (row.head, head[0], row.relation, row.tail, tail[0])
    return Fact(row.id, *ends, sources, weight, status(row, head, tail))
