"""Several processes on one graph, and processes that are killed."""

import json
import os
import random
import signal
import stat
import time
from contextlib import closing
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client

import pytest

from graph_store.errors import ConflictError, UnavailableError
from graph_store.opening import open_store
from graph_store.records import Stats, Written
from tests.graph_store.roles import chain
from tests.graph_store.triples import FILMS, id_of, triple, walks


def test_a_load_killed_before_it_is_published_never_shows(location, connect, spawn):
    with closing(connect()) as store:
        store.load("films", FILMS)
        ids = store.entity_ids(1000)
        before = [vars(around) for around in store.pull(ids)]

    assert spawn("die_before_publishing", location).wait() == -signal.SIGKILL

    assert connect().stats() == Stats(6, 4, 1, {"films": 4})
    assert connect().entity_ids(1000) == ids
    # The next write takes the revision that the killed one was stamped with.
    for next_load in ([], [triple("x", "r", "y")]):
        connect().load("other", next_load)
        store = connect()
        assert [vars(around) for around in store.pull(ids)] == before
        assert (store.lookup(["doomed 0"]), store.search("doom", 5)) == ({}, [])
        assert len(store.entity_ids(1000)) == store.stats().entities
    assert store.load("again", chain("Doomed", 300)) == Written(300, 0, 0, revision=3)
    assert ("next", False, "Doomed 0") in walks(store, "Jaws")


def test_kills_at_random_moments_keep_every_acknowledged_load_whole(location, connect, spawn):
    moments = random.Random(0)
    for _ in range(2):
        writer = spawn("replace_for_ever", location)
        first = writer.stdout.readline()
        time.sleep(moments.uniform(0, 0.6))
        writer.kill()
        acknowledged = int([first, *writer.stdout][-1])
        writer.wait()

        with closing(connect()) as store:
            (stats, around), revision = store.read(
                lambda: (store.stats(), store.pull(store.entity_ids(5000)))
            )
        assert revision in (acknowledged, acknowledged + 1)
        assert stats == Stats(501, 500, revision, {"a": 500})
        assert {each.node.name.split()[0] for each in around} == {"Jaws", f"R{revision}"}
        assert sum(len(each.edges) for each in around) == 1000


@pytest.mark.parametrize("location", ["neo4j", "shared"], indirect=True)
def test_two_processes_load_at_once(location, store, spawn):
    writers = [spawn("load_on_cue", location, source) for source in ("a", "b")]
    for writer in writers:
        writer.stdin.write("go\n")
        writer.stdin.flush()

    assert [writer.wait() for writer in writers] == [0, 0]

    assert store.stats() == Stats(901, 900, 6, {"a": 600, "b": 600})
    assert len(walks(store, "Jaws")) == store.entity(id_of("Jaws")).degree == 3
    assert [fact.sources for fact in store.facts(id_of("Common 299"), 5)] == [{"a": 1.0, "b": 1.0}]


def test_an_owner_that_does_not_share_is_named(tmp_path, spawn, monkeypatch):
    monkeypatch.setattr("graph_store.ownership.WAIT_SECONDS", 0.3)
    owner = spawn("hold", tmp_path)

    with pytest.raises(ConflictError, match=rf"held by process {owner.pid} \(roles.py\)"):
        open_store(tmp_path)


def test_opening_waits_for_an_owner_that_is_finishing(tmp_path, spawn):
    owner = spawn("hold", tmp_path)
    owner.terminate()

    with closing(open_store(tmp_path)) as store:
        assert store.stats().revision == 0


def test_the_owner_sees_a_guests_load_and_outlives_its_other_handles(tmp_path, spawn):
    with closing(open_store(tmp_path)) as owner, owner.shared():
        with closing(open_store(tmp_path / ".." / tmp_path.name)) as second, second.shared():
            second.load("films", FILMS)
        assert len(walks(owner, "Jaws")) == 2

        guest = spawn("load_on_cue", tmp_path, "guest")
        guest.stdin.write("go\n")
        guest.stdin.flush()

        assert guest.wait() == 0
        assert len(walks(owner, "Jaws")) == 4
    assert not (tmp_path / "sharing.json").exists()


def test_only_the_secret_admits_a_guest(tmp_path):
    with closing(open_store(tmp_path)) as owner, owner.shared():
        invitation = tmp_path / "sharing.json"
        if os.name == "posix":
            assert stat.S_IMODE(invitation.stat().st_mode) == 0o600
        with pytest.raises(AuthenticationError):
            Client(json.loads(invitation.read_text())["address"], authkey=b"wrong")


def test_a_guest_recovers_when_the_owner_is_started_again(tmp_path, spawn):
    owner = spawn("share", tmp_path)
    with closing(open_store(tmp_path)) as guest:
        guest.load("films", FILMS)
        owner.kill()
        owner.wait()
        with pytest.raises(UnavailableError, match="stopped sharing"):
            guest.stats()

        spawn("share", tmp_path)

        assert guest.stats().facts == 4
