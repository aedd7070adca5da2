"""Random loads, replaces, unloads and failures, beside a plain model of the rules."""

from collections import Counter, defaultdict
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from graph_store.aliases import alias_keys
from graph_store.draft import Draft
from graph_store.errors import ConflictError, NotFoundError
from graph_store.ids import fact_id
from graph_store.records import Edge, Link, Match, Node, Stats, Written
from tests.graph_store.triples import id_of, triple

NAMES = ["RED", "Red", "The Red Shoes", "Red (film)", "None", "1984", "[1]"]
KEYS = sorted({key for name in NAMES for key in alias_keys(name)})

names, weights = st.sampled_from(NAMES), st.sampled_from([0.5, 1.0, 2.0])
steps = st.tuples(
    st.sampled_from(["load", "replace", "load", "force", "unload", "interrupt"]),
    st.sampled_from(["a", "b", "ab"]),
    st.lists(st.tuples(names, st.sampled_from("rst"), names, weights), min_size=1, max_size=12),
)


class Model:
    def __init__(self, revision):
        self.sources = {}  # source -> (head, relation, tail) -> weight
        self.revision = revision

    def facts(self):
        return {fact for claims in self.sources.values() for fact in claims}

    def load(self, source, rows, replace, force):
        before, held = self.facts(), self.sources.get(source, {})
        claims = {} if replace else dict(held)
        for *fact, weight in rows:
            claims[tuple(fact)] = max(weight, claims.get(tuple(fact), 0))
        retracted = len(held.keys() - claims.keys())
        if retracted > len(held) / 2 and not force:
            return None
        self.sources = {name: c for name, c in (self.sources | {source: claims}).items() if c}
        self.revision += claims != held
        added = len(self.facts() - before)
        return Written(added, len(rows) - added, retracted, self.revision)

    def walks(self):
        """name -> [(relation, reverse, -weight, fact, other name, source)], sorted."""
        found = defaultdict(list)
        for fact in self.facts():
            head, relation, tail = fact
            negated, source = min((-c[fact], name) for name, c in self.sources.items() if fact in c)
            number = fact_id(id_of(head), relation, id_of(tail))
            found[head].append((relation, False, negated, number, tail, source))
            if head != tail:
                found[tail].append((relation, True, negated, number, head, source))
        return {name: sorted(walks) for name, walks in found.items()}


def node(name, walks):
    commonest = Counter(walk[:2] for walk in walks).most_common(4)
    sample = (Link(*key, next(w[4] for w in walks if w[:2] == key)) for key, _ in commonest)
    return Node(id_of(name), name, "", len(walks), tuple(sample))


def edges(walks, nodes):
    sizes = Counter(walk[:2] for walk in walks)
    found = [
        Edge(fact, relation, reverse, nodes[other], source, -negated, sizes[relation, reverse])
        for relation, reverse, negated, fact, other, source in walks
    ]
    return sorted(found, key=lambda e: (e.relation, e.reverse, -e.weight, -e.target.degree, e.fact))


def check(store, model):
    walks = model.walks()
    nodes = {name: node(name, own) for name, own in walks.items()}
    counts = {source: len(claims) for source, claims in model.sources.items()}
    assert store.stats() == Stats(len(nodes), len(model.facts()), model.revision, counts)
    assert store.entity_ids(100) == sorted(map(id_of, nodes))
    for name, around in zip(nodes, store.pull(list(map(id_of, nodes))), strict=True):
        assert (around.node, list(around.edges)) == (nodes[name], edges(walks[name], nodes))
    found = store.lookup(KEYS)
    for key in KEYS:
        matches = [Match(nodes[n], alias_keys(n)[key]) for n in nodes if key in alias_keys(n)]
        matches.sort(key=lambda match: (match.kind, -match.node.degree, match.node.id))
        assert list(found.get(key, ())) == matches


def take(store, model, action, source, rows):
    triples = [triple(*row) for row in rows]
    options = {"replace": action != "load", "force": action not in ("load", "replace")}
    if action == "interrupt":
        # Ctrl-C after every row is written. A load that changes nothing never gets that far.
        with (
            patch.object(Draft, "publish", side_effect=KeyboardInterrupt),
            suppress(KeyboardInterrupt),
        ):
            store.load(source, triples, **options)
    elif action == "unload" and source not in model.sources:
        with pytest.raises(NotFoundError):
            store.unload(source)
    elif action == "unload":
        assert store.unload(source) == model.load(source, [], **options)
    elif expected := model.load(source, rows, **options):
        assert store.load(source, triples, **options) == expected
    else:
        with pytest.raises(ConflictError):
            store.load(source, triples, **options)


def test_the_store_follows_the_model(connect):
    writer, reader = connect(), connect()

    @settings(
        max_examples=4,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(steps, min_size=8, max_size=8))
    def run(history):
        # Examples share a store, so that each meets the rows that earlier ones retracted.
        for source in writer.stats().sources:
            writer.unload(source)
        model = Model(writer.stats().revision)
        for step in history:
            take(writer, model, *step)
            check(reader, model)
        check(connect(), model)

    run()
