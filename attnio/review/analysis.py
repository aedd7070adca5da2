"""The findings of one revision, and how they follow edits without a new scan."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from attnio.feedback.stored import KIND as FEEDBACK
from attnio.review.detecting import detect
from attnio.review.findings import Finding
from attnio.review.proposals import KIND as PROPOSAL
from attnio.review.spellings import with_forms
from graph_store.curation.changes import Change, Effect
from graph_store.offence import offence
from graph_store.records import CURATOR, Entity, Fact
from graph_store.scan import ENTITY_SCHEMA, FACT_SCHEMA
from graph_store.store import Store

SMALL = 5_000
"""A graph of fewer facts is analysed whole after each edit, and in this process."""
MOST_EDITED = 5_000
"""Past this many changes or edited facts, a new scan is as quick as following them."""
PRESENT = ("live", "withheld")
_PAGE = 200
_TAKING_AWAY = {"merge", "retract", "allow", "decide"}


@dataclass(frozen=True)
class Analysis:
    revision: int
    key: str
    """Of that revision's change. Another store's, or a restored one's, is different."""
    entities: pa.Table
    facts: pa.Table
    findings: list[Finding]
    stale: frozenset[int] = frozenset()
    """Entities that were edited since their findings were worked out."""

    def refreshed(self) -> "Analysis":
        if not self.stale:
            return self
        around = None if len(self.facts) < SMALL else self.stale
        kept = [each for each in self.findings if around and around.isdisjoint(each.entities)]
        findings = kept + detect(self.entities, self.facts, around)
        return replace(self, findings=findings, stale=frozenset())

    def present(self, facts: Iterable[int]) -> set[int]:
        ids = self.facts["id"]
        return set(ids.filter(pc.is_in(ids, pa.array(facts, pa.int64()))).to_pylist())


def changes_since(store: Store, revision: int, key: str) -> list[Change] | None:
    """Latest first. None if they can't be followed, as after a load."""
    found: list[Change] = []
    page = store.history(2)
    while page and len(found) < MOST_EDITED:
        for change in page:
            if change.id <= revision:
                return found if change.uid == key else None
            if not change.edits and change.action not in (FEEDBACK, PROPOSAL):
                return None
            found.append(change)
        page = store.history(min(page[-1].id - revision, _PAGE), page[-1].id)
    return None


def followed(store: Store, old: Analysis) -> Analysis | None:
    """The analysis of the latest revision, or None if that needs a new scan.

    A large graph's is left stale after merges and retractions, which a curator makes in a row.
    """
    changes = changes_since(store, old.revision, old.key)
    if not changes:
        return None if changes is None else old
    effects = [e for change in changes for e in change.effects if e.kind in ("fact", "entity")]
    if len(effects) > MOST_EDITED:
        return None
    latest = replace(old, revision=changes[0].id, key=changes[0].uid)
    if not effects:
        return latest
    edited = _edited(store, latest, effects)
    actions = {change.action for change in changes if change.edits}
    return edited if len(edited.facts) >= SMALL and actions <= _TAKING_AWAY else edited.refreshed()


def _edited(store: Store, old: Analysis, effects: list[Effect]) -> Analysis:
    fact_ids = {int(each.id, 16) for each in effects if each.kind == "fact"}
    entity_ids = {int(each.id, 16) for each in effects if each.kind == "entity"}
    known = store.facts_with_ids(fact_ids)
    touched = entity_ids | {end for fact in known for end in (fact.head, fact.tail)}
    ends = {entity.id: entity for entity in store.entities_with_ids(touched)}
    now = {f.id: f for f in known if f.status in PRESENT and f.head in ends and f.tail in ends}

    new_entities = pa.Table.from_pylist(list(map(asdict, ends.values())), ENTITY_SCHEMA)
    entities = _replaced(old.entities, touched, with_forms(new_entities))
    new_facts = pa.Table.from_pylist([_row(fact, ends) for fact in now.values()], FACT_SCHEMA)
    facts = _replaced(old.facts, fact_ids, new_facts)

    gone = (fact_ids - now.keys()) | (touched - ends.keys())
    grown = {int(each.id, 16) for each in effects if each.kind == "fact" and _brings_in(each)}
    stale = entity_ids | {end for f in known if f.id in grown for end in (f.head, f.tail)}
    allowed, kept = now.keys() - grown, []
    for each in old.findings:
        if not gone.isdisjoint(each.subjects):
            stale.update(each.entities if each.kind == "contradiction" else ())
        elif each.kind != "offensive" or each.subjects[0] not in allowed:
            kept.append(each)
    stale |= touched if len(facts) < SMALL else set()
    return replace(old, entities=entities, facts=facts, findings=kept, stale=old.stale | stale)


def _brings_in(effect: Effect) -> bool:
    before, after = effect.before["status"], effect.after["status"]
    return after in PRESENT and (before, after) != ("withheld", "live")


def _row(fact: Fact, ends: dict[int, Entity]) -> dict[str, object]:
    head, tail = ((ends[end].name, ends[end].language) for end in (fact.head, fact.tail))
    passed = fact.status == "live" and bool(offence(head, fact.relation, tail))
    allowed = passed or CURATOR in fact.sources
    return asdict(fact) | {"sources": list(fact.sources), "allowed": allowed}


def _replaced(table: pa.Table, ids: Collection[int], rows: pa.Table) -> pa.Table:
    kept = table.filter(pc.invert(pc.is_in(table["id"], pa.array(ids, pa.int64()))))
    return pa.concat_tables([kept, rows.cast(kept.schema)]).combine_chunks()
