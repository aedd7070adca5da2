"""Random edits, merges, loads and undos, beside a plain model of the rules."""

import os
from collections import Counter
from contextlib import closing
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from graph_store.aliases import alias_keys
from graph_store.curation.edits import Request
from graph_store.errors import ConflictError
from graph_store.ids import format_id
from graph_store.opening import open_store
from graph_store.records import Edge, Link, Match, Node, Stats
from tests.graph_store.curation.rules import RefusedError, Rules
from tests.graph_store.triples import id_of, triple

KEYS = ["RED", "Red", "The Red Shoes", "1984", "[1]"]
LABELS = ["Red", "Crimson", "Red Sea"]
ALIAS_KEYS = sorted({key for name in KEYS + LABELS for key in alias_keys(name)})
EXAMPLES = int(os.environ.get("EXAMPLES", "0"))

keys, labels, weights = map(st.sampled_from, (KEYS, LABELS, [0.5, 1.0, 2.0]))
facts = st.tuples(keys, st.sampled_from("rs"), keys)
rows = st.lists(st.tuples(keys, st.sampled_from("rs"), keys, weights), min_size=3, max_size=14)
of_facts = st.one_of(
    st.tuples(st.sampled_from(["add", "retract", "restore"]), facts),
    st.tuples(st.just("reweight"), facts, st.none() | weights),
)
of_entities = st.one_of(
    st.tuples(st.just("create"), keys),
    st.tuples(st.just("rename"), keys, labels),
    st.tuples(st.just("label"), keys, labels, st.booleans()),
)
merges = st.lists(keys, min_size=2, max_size=2, unique=True).map(lambda pair: ("merge", *pair))


def identity(key):
    return {"id": format_id(id_of(key)), "name": key}


def as_edit(op, subject, *rest):
    if isinstance(subject, tuple):
        fact = {"head": identity(subject[0]), "relation": subject[1], "tail": identity(subject[2])}
        fields = (
            fact if op == "add" else {"fact": fact, **dict(zip(["weight"], rest, strict=False))}
        )
    elif op in ("create", "undo"):
        fields = {"name": subject, "own_id": subject} if op == "create" else {"change": subject}
    elif op == "label":
        fields = {
            "entity": identity(subject),
            f"{'add' if rest[1] else 'remove'}_aliases": rest[:1],
        }
    else:
        other = {"name": rest[0]} if op == "rename" else {"into": identity(rest[0])}
        fields = {"entity": identity(subject), **other}
    return {"op": op, **fields}


def check(store, rules):
    walks = rules.walks()
    nodes = {}
    for key, own in walks.items():
        commonest = Counter(walk[:2] for walk in own).most_common(4)
        firsts = (next(walk for walk in own if walk[:2] == group) for group, _ in commonest)
        sample = tuple(Link(*walk[:2], rules.name(walk[4])) for walk in firsts)
        nodes[key] = Node(id_of(key), rules.name(key), "", len(own), sample)
    assert store.stats() == Stats(len(nodes), len(rules.live()), rules.revision, rules.counts())
    assert store.entity_ids(100) == sorted(map(id_of, nodes))
    for key, around in zip(nodes, store.pull(list(map(id_of, nodes))), strict=True):
        sizes = Counter(walk[:2] for walk in walks[key])
        edges = {
            Edge(fact, relation, reverse, nodes[other], source, -negated, sizes[relation, reverse])
            for relation, reverse, negated, fact, other, source in walks[key]
        }
        assert (around.node, sorted(around.edges)) == (nodes[key], sorted(edges))
        assert set(store.entity(id_of(key)).aliases) == rules.aliases(key)
    found = store.lookup(ALIAS_KEYS)
    kinds = {key: alias_keys(rules.name(key), rules.aliases(key)) for key in nodes}
    for alias in ALIAS_KEYS:
        matches = [Match(nodes[key], kinds[key][alias]) for key in nodes if alias in kinds[key]]
        matches.sort(key=lambda match: (match.kind, -match.node.degree, match.node.id))
        assert list(found.get(alias, ())) == matches


class Curating(RuleBasedStateMachine):
    def __init__(self, connect):
        super().__init__()
        self.writer, self.reader, self.rules = connect(), connect(), Rules()

    def make(self, *edits):
        request = Request(edits=[as_edit(*edit) for edit in edits])
        try:
            changed = self.rules.change(edits)
        except RefusedError as refusal:
            self.refused(request, refusal.args if len(edits) == 1 else ())
        else:
            [rehearsed], [made] = (
                self.writer.edit([request], dry_run=True),
                self.writer.edit([request]),
            )
            assert (made.changed, made.effects) == (changed, rehearsed.effects)

    def refused(self, request, named):
        with pytest.raises(ConflictError) as raised:
            self.writer.edit([request])
        # After a merge several changes can be in the way, and either may be named.
        if not any(cell[0] == "into" for cell in self.rules.cells):
            assert named in ((), (raised.value.change,))

    @initialize(given=rows)
    def first_load(self, given):
        self.load("a", given, False)

    @rule(source=st.sampled_from(["a", "ab"]), given=rows, replace=st.booleans())
    def load(self, source, given, replace):
        self.rules.load(source, given, replace)
        self.writer.load(source, [triple(*row) for row in given], replace=replace, force=True)

    @precondition(lambda self: self.rules.sources.get("a"))
    @rule()
    def unload(self):
        self.rules.load("a", [], replace=True)
        self.writer.unload("a")

    @rule(edit=of_facts | of_entities)
    def edit(self, edit):
        self.make(edit)

    @precondition(lambda self: self.rules.asserted())
    @rule(op=st.sampled_from(["retract", "restore"]), data=st.data())
    def edit_a_known_fact(self, op, data):
        self.make((op, data.draw(st.sampled_from(sorted(self.rules.asserted())))))

    @rule(edit=merges)
    def merge(self, edit):
        self.make(edit)

    @rule(edits=st.lists(of_facts | of_entities | merges, min_size=2, max_size=4))
    def batch(self, edits):
        self.make(*edits)

    @precondition(lambda self: self.rules.changes)
    @rule(data=st.data())
    def undo(self, data):
        self.make(("undo", data.draw(st.sampled_from(sorted(self.rules.changes)[::-1]))))

    @invariant()
    def another_worker_sees_what_the_rules_say(self):
        check(self.reader, self.rules)

    def teardown(self):
        with closing(self.writer), closing(self.reader):
            pass


@pytest.mark.parametrize(("database", "examples"), [("embedded", 8), ("neo4j", 2)])
def test_the_store_follows_the_rules(database, examples, request, tmp_path):
    """For a longer run, set EXAMPLES."""
    numbers = count()

    def machine():
        if database == "embedded":
            folder = tmp_path / str(next(numbers))
            return Curating(lambda: open_store(folder))
        server = request.getfixturevalue("neo4j_server")
        server.empty()
        return Curating(lambda: open_store(server.url, password=server.password))

    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=EXAMPLES or examples,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
