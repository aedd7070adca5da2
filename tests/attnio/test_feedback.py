"""Marks: keeping them, following the graph, and learning them."""

import pytest

from attnio import AttnIO, InvalidInputError, NotFoundError
from attnio.feedback import Marks, fact_marks
from attnio.training import heeding, phrasing, run
from attnio.training.judgements import judged

FILMS = ["Vagabond", "Lola", "Playtime", "Orpheus", "Breathless", "Pickpocket"]
CREW = {"directed_by": "Dir", "written_by": "Wri", "edited_by": "Edi"}
ASKED = "Who directed Vagabond? My secret is xylophone."


def loaded(folder, db=""):
    rows = [f"{f},{r},{name}{f.lower()} Smith" for f in FILMS for r, name in CREW.items()]
    (folder / "films.csv").write_text("\n".join(["head,relation,tail", *rows]))
    io = AttnIO(folder / "home", db, generator="plain")
    io.load(folder / "films.csv")
    return io


@pytest.fixture
def io(tmp_path):
    with loaded(tmp_path) as io:
        yield io


@pytest.fixture(params=["embedded", "neo4j"])
def either(request, tmp_path):
    db = request.getfixturevalue("neo4j_url") if request.param == "neo4j" else ""
    with loaded(tmp_path, db) as io:
        yield io


def fact(io, film, relation="directed_by"):
    return next(each.id for each in io.facts(film).facts if each.relation == relation)


def test_a_retry_counts_once_and_a_new_rating_replaces_the_old(either):
    io, directed = either, fact(either, "Vagabond")
    first, again = (io.feedback.add(ASKED, directed, "good") for _ in range(2))
    assert (again.id, again.revision, again.changed) == (first.id, first.revision, False)
    io.feedback.add(ASKED, directed, "good", who="other")
    assert io.feedback.add(ASKED, directed, "bad", wrong=directed).id == first.id
    assert fact_marks(io._store()) == {int(directed, 16): Marks(good=1, bad=1, wrong=1)}
    assert "xylophone" not in io.curation.changes().model_dump_json()
    assert "xylophone" not in io.curation.export_changes()


def test_no_version_of_a_removed_marks_row_has_its_text(tmp_path, neo4j_server, neo4j_url):
    def stored():
        return str(neo4j_server.driver.execute_query("MATCH (n:AttnIONote) RETURN n").records)

    with loaded(tmp_path, neo4j_url) as io:
        for rating in ("good", "bad"):
            mark = io.feedback.add(ASKED, fact(io, "Vagabond"), rating)
        assert stored().count("xylophone") == 2
        io.feedback.remove(mark.id)
        assert "xylophone" not in stored()


def test_marks_are_paged_latest_first_and_removed(io):
    ids = [io.feedback.add(f"Who made {f}?", fact(io, f), "good").id for f in FILMS]
    io.feedback.remove(ids.pop(2))
    first = io.feedback.list(limit=3)
    rest = io.feedback.list(limit=3, before=first.next)
    assert [mark.id for mark in first.marks + rest.marks] == ids[::-1]
    assert rest.next is None
    with pytest.raises(NotFoundError, match="No mark has"):
        io.feedback.remove("0" * 16)


def test_a_mark_that_makes_no_sense_is_refused(io):
    one, other = fact(io, "Vagabond"), fact(io, "Lola")
    io.feedback.add(ASKED, one, "good", key="k")
    for message, facts, options in [
        ("don't join", [one, other], {}),
        ("isn't in `facts`", [one], {"wrong": other}),
        ("doesn't begin at", [one], {"start": "Lola"}),
        ("empty", [], {}),
        ("another mark", [other], {"key": "k"}),
    ]:
        with pytest.raises(InvalidInputError, match=message):
            io.feedback.add(ASKED, facts, "good", **options)
    with pytest.raises(NotFoundError, match="No fact has"):
        io.feedback.add(ASKED, "0" * 16, "good")
    assert len(io.feedback.list().marks) == 1


def test_marks_follow_merges_and_renames_and_skip_what_is_gone(io):
    duplicate = io.curation.add("Vagabonde", "scored_by", "Joanna B").facts[0]
    io.feedback.add("Who scored Vagabonde?", duplicate, "good", start="Vagabonde")
    io.feedback.add("Who wrote Lola?", gone := fact(io, "Lola"), "bad")
    for who, rating in (("a", "good"), ("b", "bad")):
        io.feedback.add("Who made Orpheus?", fact(io, "Orpheus"), rating, who=who)
    io.curation.merge("Vagabonde", "Vagabond")
    io.curation.rename("Joanna B", "Joanna Bruzdowicz")
    io.curation.retract(gone)
    [judgement], marks, skipped = judged(io._store())
    assert (marks, skipped) == (4, 1)
    assert [node.name for node in judgement.good[0].nodes] == ["Vagabond", "Joanna Bruzdowicz"]
    assert fact_marks(io._store())[int(fact(io, "Vagabond", "scored_by"), 16)] == Marks(good=1)


def test_training_raises_good_paths_lowers_bad_ones_and_keeps_the_rest(io, monkeypatch):
    monkeypatch.setattr(phrasing, "COMMON_WORDS", 1_000)
    monkeypatch.setattr(run, "FEWEST_MADE_UP", 60)
    monkeypatch.setattr(run, "MADE_UP_PER_FACT", 1)
    monkeypatch.setattr(heeding, "FEWEST_STEPS", 12)
    monkeypatch.setattr(heeding, "ANCHORS_PER_STEP", 8)

    def first(turn):
        return io.paths(turn).paths[0]

    io.curation.add("Lola", "edited_by", "Newt Lorne")
    assert first("Who edited Lola?").steps[0].to.name == "Newt Lorne"
    io.feedback.add("Who edited Lola?", first("Who edited Lola?"), "bad")
    assert first("Who is the brain behind Orpheus?").steps[0].relation != "edited_by"
    for film in FILMS[2:5]:
        io.feedback.add(f"Who is the brain behind {film}?", fact(io, film, "edited_by"), "good")
    outcome = io.train(epochs=1)
    assert (outcome.activated, outcome.marks, outcome.skipped_marks) == (True, 4, 0)
    assert first("Who edited Lola?").text == "Lola was edited by Edilola Smith."
    for film in FILMS[2:]:
        assert first(f"Who is the brain behind {film}?").steps[0].relation == "edited_by"
        assert first(f"Who directed {film}?").steps[0].relation == "directed_by"
