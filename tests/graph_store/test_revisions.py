from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from random import Random
from time import time

import pytest

from graph_store.curation.edits import Request
from graph_store.errors import NotFoundError, UnavailableError
from graph_store.opening import open_store
from tests.graph_store.roles import chain
from tests.graph_store.triples import FILMS, id_of, triple, walks


def test_a_worker_evicts_only_what_another_workers_change_touches(connect):
    reader, writer = connect(), connect()
    writer.load("films", FILMS)
    ids = [id_of(name) for name in ("Jaws", "Steven Spielberg", "Duel", "Alien")]
    before = reader.pull(ids)
    matches = reader.lookup(["alien", "jaws", "shark"])

    writer.load("more", [triple("Jaws", "about", "shark")])

    after, revision = reader.read(lambda: reader.pull(ids))
    assert revision == 2
    assert [old is new for old, new in zip(before, after, strict=True)] == [
        False,
        False,
        True,
        True,
    ]
    assert {edge.target.name: edge.target.degree for edge in after[1].edges}["Jaws"] == 3
    now = reader.lookup(["alien", "jaws", "shark"])
    assert now["alien"] is matches["alien"]
    assert (now["jaws"][0].node.degree, now["shark"][0].node.name) == (3, "shark")


def test_a_cut_edge_comes_back_when_its_target_gains_degree(store):
    store.load("a", [triple("hub", "r", f"t{number}") for number in range(101)])
    [cut] = store.cut_edges(id_of("hub"), store.entity_ids(200))

    store.load("a", [triple(cut.target.name, "r", "other")])

    assert walks(store, "hub")[0] == ("r", False, cut.target.name)


def test_a_bulk_load_evicts_everything(store):
    store.load("films", FILMS)
    assert (len(walks(store, "Jaws")), store.lookup(["link 2400"])) == (2, {})

    store.load("bulk", chain("Link", 2500))

    assert (len(walks(store, "Jaws")), len(store.lookup(["link 2400"]))) == (3, 1)


def test_a_read_runs_again_if_the_revision_moved(connect):
    reader, writer = connect(), connect()
    writer.load("films", FILMS)
    seen = []

    def job():
        writer.load("more", [triple("Jaws", "about", "shark")])
        seen.append((reader.stats().facts, len(reader.facts(id_of("Jaws"), 10))))
        return reader.entity(id_of("shark")).name

    assert reader.read(job) == ("shark", 2)
    assert seen == [(4, 2), (5, 3)]
    with pytest.raises(NotFoundError):
        reader.read(lambda: reader.entity(id_of("whale")))


def test_a_read_that_never_sees_a_quiet_moment_gives_up(store, monkeypatch):
    monkeypatch.setattr("graph_store.graph._ATTEMPTS", 2)

    with pytest.raises(UnavailableError, match="Try again"):
        store.read(
            lambda: [
                store.load(source, chain(f"{source}{time()}", store.stats().revision + 1))
                for source in "ab"
            ]
        )


def test_a_read_keeps_its_revision_until_what_it_read_is_written_twice(connect):
    reader, writer = connect(), connect()
    writer.load("films", FILMS)

    def job(subjects):
        while subjects:
            writer.load("more", [triple(subjects.pop(), "about", f"{len(subjects)} {time()}")])
            with ThreadPoolExecutor(1) as other:  # Which fills the cache from the later revision.
                other.submit(walks, reader, "Jaws").result()
        return len(walks(reader, "Jaws"))

    once, twice = ["Dune", "Jaws", "Dune"], ["Jaws", "Jaws"]
    assert reader.read(lambda: job(once)) == (2, 1)
    assert reader.read(lambda: job(twice)) == (5, 6)


def test_readers_see_whole_revisions_while_threads_write(store):
    def whole():
        around = store.pull(store.entity_ids(1000))
        assert all(len(each.edges) == each.node.degree for each in around)
        assert sum(len(each.edges) for each in around) == 2 * store.stats().facts
        return len(around)

    with ThreadPoolExecutor(3) as pool:
        loads = [pool.submit(store.load, name, chain(name, 20)) for name in "abcd"]
        while wait(loads, timeout=0.02).not_done:
            entities, revision = store.read(whole)
            assert entities == (revision and 20 * revision + 1)

    assert sorted(load.result().revision for load in loads) == [1, 2, 3, 4]


def test_a_cache_that_follows_edits_round_a_capped_hub_matches_a_new_one(tmp_path, monkeypatch):
    monkeypatch.setattr("graph_store.caps.PER_RELATION", 3)
    chance, leaves = Random(0), [f"t{number}" for number in range(7)]
    ids = list(map(id_of, ["hub", *leaves]))
    with closing(open_store(tmp_path)) as store:
        store.load("a", [triple("hub", "r", leaf) for leaf in leaves])
        added = []
        for _ in range(120):
            if added and chance.random() < 0.45:
                edit = {"op": "retract", "fact": added.pop(chance.randrange(len(added)))}
            else:
                head, tail = chance.sample(leaves, 2)
                added.append({"head": head, "relation": chance.choice("st"), "tail": tail})
                edit = {"op": "add", **added[-1]}
            store.edit([Request(edits=[edit])])
            if chance.random() < 0.6:
                with closing(open_store(tmp_path)) as new:
                    assert list(map(vars, store.pull(ids))) == list(map(vars, new.pull(ids)))
