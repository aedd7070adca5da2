"""The graph as it would be if some facts were retracted, with nothing written."""

from collections.abc import Collection, Mapping, Sequence

from graph_store import pulling
from graph_store.caps import Capped
from graph_store.columns import decode_node
from graph_store.curation.edits import Retract
from graph_store.curation.fact_edits import retract
from graph_store.curation.settling import revised_entities
from graph_store.curation.workspace import Workspace
from graph_store.database import ANY_DEGREE, Row
from graph_store.facts import with_ids
from graph_store.ids import format_id
from graph_store.records import Fact, Match, Sources
from graph_store.snapshot import Snapshot

_Key = tuple[int, Sources]


class Hidden:
    """Corrects what the caches give. The ends' degrees and samples come from a real rehearsal."""

    def __init__(self, now: Snapshot, facts: Collection[int]) -> None:
        space = Workspace(now)
        for fact in facts:
            retract(space, Retract(fact=format_id(fact)))
        self._now, self._facts = now, frozenset(facts)
        self._nodes: dict[int, Row] = {
            row.id: (row.id, row.name, row.language, row.degree, row.sample)
            for _, row in revised_entities(space)
        }
        self._degrees = {entity: row[3] or ANY_DEGREE for entity, row in self._nodes.items()}
        self._pulled: dict[_Key, Capped] = {}

    def facts_of(self, entity: int) -> list[Fact]:
        hidden = with_ids(self._now, self._facts)
        return [fact for fact in hidden if entity in (fact.head, fact.tail)]

    def node(self, row: Row) -> Row:
        return self._nodes.get(row[0], row)

    def matches(self, found: Sequence[Match]) -> tuple[Match, ...]:
        patched = (
            Match(decode_node(*self._nodes[node.id]) if node.id in self._nodes else node, kind)
            for node, kind in found
        )
        return tuple(sorted(patched, key=lambda m: (m.kind, -m.node.degree, m.node.id)))

    def capped(self, found: Mapping[_Key, Capped], sources: Sources) -> dict[_Key, Capped]:
        stale = [key for key, capped in found.items() if capped.depends_on(self._degrees)]
        if ids := [entity for entity, _ in stale if (entity, sources) not in self._pulled]:
            nodes, edges = self._now.fetch(["nodes", "edges"], ids=ids)
            kept = [(*row[:6], *self.node(row[6:])) for row in edges if row[1] not in self._facts]
            self._pulled |= pulling.capped(
                ids, list(map(self.node, nodes)), [*kept], sources=sources
            )
        return {**found, **{key: self._pulled[key] for key in stale}}
