import signal
import stat
import zipfile
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio import AttnIO, ConflictError, InvalidInputError
from attnio.backup import saving
from graph_store import draft
from graph_store.records import Term, Triple
from graph_store.tables import NOTES
from tests.attnio.backup.homes import add_model, add_other_data, everything, rows
from tests.fixtures.make import check, fill


def active(io):
    return {model.name for model in io.models() if model.active}


def test_a_graph_moves_to_neo4j_and_back(saved, neo4j_url, tmp_path, io):
    with AttnIO(tmp_path / "server", neo4j_url) as server:
        server.restore(saved)
        server.curation.add("Boathouse", "painted", "white")
        server.curation.retract(("Boathouse", "painted", "white"))
        server.backup(tmp_path / "moved.zip")
        there = rows(server)
        check(server)

    io.restore(tmp_path / "moved.zip")

    here = rows(io)
    assert len(here.pop(NOTES.label) ^ there.pop(NOTES.label)) == 2  # The restore, and its key.
    assert here == there
    assert active(io) == {"ours", "writer"}
    check(io)


@pytest.mark.parametrize("database", ["embedded", "neo4j"])
def test_restoring_over_data_needs_force_and_leaves_none_of_it(saved, tmp_path, database, request):
    url = request.getfixturevalue("neo4j_url") if database == "neo4j" else ""
    with AttnIO(tmp_path / "home", url) as io, AttnIO(tmp_path / "home", url) as worker:
        add_other_data(io)
        assert worker.search("Oak").entities
        before = everything(io)
        with pytest.raises(ConflictError, match="--force"):
            io.restore(saved)
        assert everything(io) == before

        restored = io.restore(saved, force=True, who="operator")

        change = worker.curation.changes().changes[0]
        assert (restored.revision, change.id, change.who) == (10, 10, "operator")
        assert not worker.search("Oak").entities
        assert "other" not in worker.stats().sources
        check(worker)


def test_going_back_in_time_raises_the_revision(io, tmp_path):
    fill(io)
    io.backup(tmp_path / "backup.zip")
    io.curation.undo(5)
    io.curation.rename("Gull Point", "Tern Point")
    add_model(io, "later", "model", b"weights")

    assert io.restore(tmp_path / "backup.zip", force=True).revision == 12
    assert active(io) == {"shipped", "tuned"}
    assert "later" in {model.name for model in io.models()}
    check(io)


def test_a_model_with_a_taken_name_is_added_beside_it_once(saved, io):
    add_model(io, "ours", "model", b"other weights")
    for _ in range(2):
        assert io.restore(saved, force=True).models == {"ours": "ours-restored", "writer": "writer"}
    weights = {f.parent.name: f.read_bytes() for f in io.settings.models.glob("*/model.safet*")}
    assert weights == {"ours": b"other weights", "ours-restored": b"ranker's weights"}
    assert active(io) == {"ours-restored", "writer"}


def interrupt(*arguments, **keywords):
    raise KeyboardInterrupt


@pytest.mark.parametrize("step", ["touch_everything", "publish"])
def test_an_interrupted_restore_changes_nothing(saved, io, monkeypatch, tmp_path, step):
    add_other_data(io)
    before = everything(io)
    monkeypatch.setattr(draft, "MOST_HELD", 0)  # So that rows reach the disk, as many rows do.
    with monkeypatch.context() as patch:
        patch.setattr(draft.Draft, step, interrupt)
        with pytest.raises(KeyboardInterrupt):
            io.restore(saved, force=True)
    assert everything(io) == before

    # What it left unpublished gets in the way of neither this store's backup nor a second try.
    io.backup(tmp_path / "after.zip")
    with AttnIO(tmp_path / "new", "") as new:
        new.restore(tmp_path / "after.zip")
        assert new.stats().facts == 3
    io.restore(saved, force=True)
    check(io)


def test_ctrl_c_at_the_commit_does_not_part_the_graph_from_its_models(saved, io, monkeypatch):
    publish = draft.Draft.publish

    def publish_then_signal(*arguments):
        publish(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(draft.Draft, "publish", publish_then_signal)
    handler = signal.getsignal(signal.SIGINT)
    assert io.restore(saved).facts == 5
    assert active(io) == {"ours", "writer"}
    assert signal.getsignal(signal.SIGINT) == handler


def test_a_backup_is_private_holds_no_token_and_overwrites_only_by_force(io, tmp_path, monkeypatch):
    monkeypatch.delenv("ATTNIO_TOKEN", raising=False)
    token, file = AttnIO(io.settings.home).settings.access_token(), tmp_path / "out" / "backup.zip"
    with pytest.raises(InvalidInputError, match="can't be written"):
        io.backup(file)
    file.parent.mkdir()
    file.write_text("precious")
    with pytest.raises(ConflictError, match="--force"):
        io.backup(file)
    with monkeypatch.context() as patch:
        patch.setattr(saving, "pack", interrupt)
        with pytest.raises(KeyboardInterrupt):
            io.backup(file, force=True)
    assert [each.read_text() for each in file.parent.iterdir()] == ["precious"]

    io.backup(file, force=True)

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert zipfile.ZipFile(file).testzip() is None
    assert token.encode() not in file.read_bytes()


NAMES = st.sampled_from(["a", "B", "None", '"', "é", "\uffee", "😀", "1"])
GRAPHS = st.lists(st.tuples(NAMES, st.sampled_from("rs"), NAMES), min_size=1, max_size=6)


def test_any_graph_comes_back_over_any_other(io):
    def load(source, facts):
        triples = [Triple(Term(h, h), relation, Term(t, t)) for h, relation, t in facts]
        io._store().load(source, triples, replace=True, force=True)

    @settings(derandomize=True, max_examples=4, deadline=None)
    @given(GRAPHS, GRAPHS, st.sampled_from(["first", "second"]))
    def run(kept, later, source):
        load("first", kept)
        stats, before = io.stats(), rows(io)
        io.backup(file := BytesIO())
        load(source, later)
        io.restore(file, force=True)
        after = rows(io)
        assert before.pop(NOTES.label) < after.pop(NOTES.label)
        assert after == before
        assert io.stats().model_copy(update={"revision": stats.revision}) == stats

    run()
