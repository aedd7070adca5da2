"""An item as the store has it now, and what each verdict on it does.

One rule holds for every kind. To accept is to say that it belongs in the graph as shown.
"""

from collections.abc import Collection
from dataclasses import dataclass

from attnio.review import proposals
from attnio.review.decisions import Subject
from attnio.review.findings import ItemId
from attnio.review.items import ProposedEnd, ProposedFact
from graph_store.curation.edits import Add, Allow, Edit, Merge, Retract
from graph_store.ids import fact_id, format_id
from graph_store.records import Entity, Fact
from graph_store.store import Store


@dataclass(frozen=True)
class Verdict:
    words: str
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Case:
    id: ItemId
    facts: tuple[Fact, ...] = ()
    """The first is the one to retract."""
    entities: tuple[Entity, ...] = ()
    """The first is the one to merge away."""
    proposal: ProposedFact | None = None

    @property
    def subjects(self) -> list[Subject]:
        if self.proposal:
            return [proposals.triple(self.proposal)]
        return [*(e.id for e in self.entities), *((f.head, f.relation, f.tail) for f in self.facts)]

    @property
    def title(self) -> str:
        if fact := self.proposal:
            return f"{fact.head.name} | {fact.relation} | {fact.tail.name}"
        return " = ".join(each.name for each in self.entities) or "; ".join(map(_said, self.facts))

    def accept(self) -> Verdict:
        if fact := self.proposal:
            new = [f"the entity “{end.name}”" for end in (fact.head, fact.tail) if not end.id]
            new += [f"the relation “{fact.relation}”"] * fact.new_relation
            head, tail = (end.id or end.name for end in (fact.head, fact.tail))
            words = f"Add the fact, and create {' and '.join(new)}." if new else "Add the fact."
            return Verdict(words, (Add(head=head, relation=fact.relation, tail=tail),))
        if self.entities:
            goes, stays = self.entities
            merge = Merge(entity=format_id(goes.id), into=format_id(stays.id))
            return Verdict(f"Merge “{goes.name}” into “{stays.name}”.", (merge,))
        if self.id.kind == "offensive":
            allow = Allow(fact=format_id(self.facts[0].id))
            return Verdict("Let answers use the fact.", (allow,))
        kept = {1: "the fact", 2: "both facts"}.get(len(self.facts), "all of the facts")
        return Verdict(f"Keep {kept}.")

    def reject(self) -> Verdict:
        if not self.facts:
            return Verdict("Drop the proposal." if self.proposal else "Keep the two apart.")
        which = f"“{_said(self.facts[0])}”" if len(self.facts) > 1 else "the fact"
        return Verdict(f"Retract {which}.", (Retract(fact=format_id(self.facts[0].id)),))


def cases(store: Store, items: Collection[ItemId]) -> dict[ItemId, Case]:
    """Those whose facts and entities still stand, whether or not they were decided."""
    pairs = [item for item in items if item.kind == "duplicate"]
    others = [item for item in items if item.kind not in ("duplicate", "proposal")]
    facts = {f.id: f for f in store.facts_with_ids({n for item in others for n in item.subjects})}
    entities = {e.id: e for e in store.entities_with_ids({n for i in pairs for n in i.subjects})}
    found = _proposed(store, [item for item in items if item.kind == "proposal"])
    for item in pairs:
        if all(each in entities for each in item.subjects):
            both = sorted((entities[each] for each in item.subjects), key=_claim_to_stay)
            found.append(Case(item, entities=tuple(both)))
    for item in others:
        wanted = ("withheld",) if item.kind == "offensive" else ("live", "withheld")
        if all(each in facts and facts[each].status in wanted for each in item.subjects):
            found.append(Case(item, facts=tuple(facts[each] for each in item.subjects)))
    return {case.id: case for case in found}


def _proposed(store: Store, items: list[ItemId]) -> list[Case]:
    """With ends as they are now, and without those that the graph has, or has retracted."""
    kept = proposals.kept(store, items)
    ids = {proposals.end_id(end) for fact in kept.values() for end in (fact.head, fact.tail)}
    there = {entity.id: entity for entity in store.entities_with_ids(ids)}

    def now(end: ProposedEnd) -> ProposedEnd:
        found = there.get(proposals.end_id(end))
        if end.id and not found:
            found = next(iter(store.named(end.id)), None)  # It follows a merge.
        name = found.name if found else end.name
        return ProposedEnd(id=format_id(found.id) if found else None, name=name)

    found = {}
    for item, fact in kept.items():
        moved = fact.model_copy(update={"head": now(fact.head), "tail": now(fact.tail)})
        found[item] = fact_id(*proposals.triple(moved)), Case(item, proposal=moved)
    known = store.facts_with_ids({number for number, _ in found.values()})
    settled = {fact.id for fact in known if fact.status != "absent"}
    return [case for number, case in found.values() if number not in settled]


def _claim_to_stay(entity: Entity) -> tuple[int, bool, int]:
    return entity.degree, not (entity.name.islower() or entity.name.isupper()), entity.id


def _said(fact: Fact) -> str:
    return f"{fact.head_name} | {fact.relation} | {fact.tail_name}"
