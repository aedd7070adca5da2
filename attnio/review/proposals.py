"""Facts from text, kept as notes until a curator decides on them."""

from collections.abc import Collection, Iterator, Sequence

from attnio.extraction import proposals as extraction
from attnio.review.decisions import ALL, Decisions
from attnio.review.findings import Finding, ItemId
from attnio.review.items import Outcome, Passage, Proposal, Proposed, ProposedEnd, ProposedFact
from graph_store.aliases import MAX_NAME, clean
from graph_store.ids import entity_id, fact_id, format_id, parse_id
from graph_store.offence import offence
from graph_store.records import TABLES
from graph_store.store import Store

KIND = "proposal"
_LONGEST_SENTENCE = 2_000
_KNOWN_END = 0.25
"""A fact is spoken only when one of its ends comes up, which is likelier for a known one."""
_NEW = 0.4
_STANDING: dict[str, Outcome] = {"live": "known", "withheld": "known", "retracted": "retracted"}


def end_id(end: ProposedEnd) -> int:
    """Its id, or the one that it would be given."""
    return int(end.id, 16) if end.id else entity_id(TABLES, "", end.name)


def keep(store: Store, found: Sequence[extraction.Proposal], passage: Passage) -> Proposed:
    """An item is named after the fact that it would add, so no fact is proposed twice."""
    facts = {_item(fact): fact for fact in map(_as_fact, filter(_is_storable, found))}
    waiting = store.notes_named(KIND, list(map(str, facts)))
    standing = {f.id: f.status for f in store.facts_with_ids([id.subjects[0] for id in facts])}
    decided = Decisions(store).among({id: [triple(fact)] for id, fact in facts.items()})

    def outcome(item: ItemId) -> Outcome:
        other: Outcome = "waiting" if str(item) in waiting else "queued"
        return _STANDING.get(
            standing.get(item.subjects[0], ""), "decided" if item in decided else other
        )

    new = {str(id): fact.model_dump_json() for id, fact in facts.items() if outcome(id) == "queued"}
    if new and not passage.dry_run:
        summary = f"propose {len(new):,} fact{'s' * (len(new) > 1)} from text"
        revision = store.keep(KIND, new, summary, passage.who)
    else:
        revision = store.stats().revision
    listed = [Proposal(id=str(id), outcome=outcome(id), **dict(fact)) for id, fact in facts.items()]
    return Proposed(revision=revision, proposals=listed)


def kept(store: Store, items: Collection[ItemId]) -> dict[ItemId, ProposedFact]:
    bodies = store.notes_named(KIND, list(map(str, items)))
    return {ItemId.parse(id): ProposedFact.model_validate_json(body) for id, body in bodies.items()}


def proposed(store: Store, decisions: Decisions) -> Iterator[Finding]:
    for name, body in store.notes(KIND, ALL).items():
        if (item := ItemId.parse(name)) not in decisions:
            fact = ProposedFact.model_validate_json(body)
            exposure = _NEW + _KNOWN_END * (bool(fact.head.id) + bool(fact.tail.id))
            yield Finding(*item, (), fact.confidence, exposure, _reason(fact))


def triple(fact: ProposedFact) -> tuple[int, str, int]:
    return end_id(fact.head), fact.relation, end_id(fact.tail)


def _item(fact: ProposedFact) -> ItemId:
    return ItemId("proposal", (fact_id(*triple(fact)),))


def _is_storable(found: extraction.Proposal) -> bool:
    """An edit would refuse a blank or overlong name, and take a new one like an id for an id."""
    names = (found.head, found.relation, found.tail)
    return all(0 < len(clean(name)) <= MAX_NAME and parse_id(name) is None for name in names)


def _as_fact(found: extraction.Proposal) -> ProposedFact:
    head, tail = (
        ProposedEnd(id=None if number is None else format_id(number), name=clean(name))
        for number, name in ((found.head_id, found.head), (found.tail_id, found.tail))
    )
    return ProposedFact(
        head=head,
        relation=clean(found.relation),
        tail=tail,
        new_relation=not found.known_relation,
        sentence=found.sentence[:_LONGEST_SENTENCE],
        confidence=found.confidence,
    )


def _reason(fact: ProposedFact) -> str:
    flag = offence((fact.head.name, ""), fact.relation, (fact.tail.name, ""))
    return f"A text says: “{fact.sentence}”" + (f" Take care: {flag}." if flag else "")
