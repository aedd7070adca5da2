"""The next answer after an edit, through the Python API."""

from dataclasses import replace

import pytest

from attnio import AttnIO, InvalidInputError
from attnio.replies.briefing import brief_of
from attnio.replies.generators.plain import plain_sentence
from attnio.training import phrasing
from attnio.training.lessons import LessonMaker
from attnio.training.locating import locate
from attnio.training.made_up import made_up
from attnio.writing.run import lesson_of
from loaders.records import Example, GoldStep, Utterance

CODES = """head,relation,tail
Vagabond,P57,Agnes Varda
Vagabond,P58,Mona Berger
Vagabond,P86,Joanna Bruzdowicz
Daguerreotypes,P57,Agnes Varda
Daguerreotypes,P58,Remi Clair
"""
WORDS = {"P57": "was directed by", "P58": "was written by", "P86": "has music by"}
INSULT = ("women", "IsA", "stupid")


@pytest.fixture(scope="module")
def io(tmp_path_factory):
    with AttnIO.demo(tmp_path_factory.mktemp("home")) as io:
        yield io


def coded(folder, db=""):
    (folder / "codes.csv").write_text(CODES)
    io = AttnIO(folder / "home", db, generator="plain")
    io.load(folder / "codes.csv")
    return io


def first(io, question, **options):
    return [
        (s.from_.name, s.relation, s.to.name) for s in io.paths(question, **options).paths[0].steps
    ]


def test_a_wording_is_used_by_the_next_answer_of_its_own_store_alone(tmp_path, io):
    with coded(tmp_path) as own:
        before = own.respond("Who directed Vagabond?")
        for relation, words in WORDS.items():
            own.curation.word(relation, words)
        io.curation.add("Vagabond", "P57", "Agnes Varda")
        assert first(own, "Who wrote Vagabond?") == [("Vagabond", "P58", "Mona Berger")]
        after = own.respond("Who directed Vagabond?")
        assert after.paths[0].steps[0].relation == "P57"
        assert after.paths[0].text == after.reply.text == "Vagabond was directed by Agnes Varda."
        assert own.respond("Did Agnes Varda direct Vagabond?").reply.text.startswith("Yes.")
        assert 'is linked by "P57" to' in io.respond("Tell me about Vagabond").reply.text
        for relation in WORDS:
            own.curation.word(relation, None)
        again = own.respond("Who directed Vagabond?")
        assert (again.paths, again.reply) == (before.paths, before.reply)


def test_another_worker_follows_a_wording(tmp_path, neo4j_url):
    with coded(tmp_path, neo4j_url) as one, AttnIO(tmp_path / "other", neo4j_url) as other:
        other.paths("Who directed Vagabond?")
        one.curation.apply([{"op": "word", "relation": r, "wording": w} for r, w in WORDS.items()])
        assert other.paths("Who directed Vagabond?") == one.paths("Who directed Vagabond?")
        assert first(other, "Who directed Vagabond?") == [("Vagabond", "P57", "Agnes Varda")]


def test_the_tuned_reply_keeps_a_curators_words(io):
    change = io.curation.word("directed_by", "is a picture from").change
    reply = io.respond("Who directed Jaws?").reply
    io.curation.undo(change)
    assert "is a picture from Steven Spielberg" in reply.text


def test_made_up_questions_use_the_wording(tmp_path, ranker, monkeypatch):
    monkeypatch.setattr(phrasing, "COMMON_WORDS", 1_000)
    with coded(tmp_path) as own:
        own.curation.word("P57", WORDS["P57"])
        examples = made_up(own._store(), ranker.encoder, 100, seed=0)
    said = " ".join(turn.text for example in examples for turn in example.dialogue).lower()
    assert "directed" in said
    assert "p57" not in said
    assert "P57" in {step.relation for example in examples for step in example.path}


def test_a_new_entity_is_linked_before_it_has_a_fact_and_ranked_with_its_first(io):
    io.curation.create("Marsh Harbour Nights", aliases="MHN")
    earlier = ["Who directed Jaws?", "Jaws was directed by Steven Spielberg."]
    for dialogue in (["Who directed MHN?"], [*earlier, "Who directed Marsh Harbour Nights?"]):
        response = io.respond(dialogue)
        assert response.entities[0].name == "Marsh Harbour Nights"
        assert (response.paths, response.answerable, response.reply.facts) == ([], False, [])
    assert io.paths("Who directed it?", start="MHN").paths == []
    io.curation.add("Marsh Harbour Nights", "choreographed_by", "Ida Quill")
    assert "Ida Quill" in io.respond("Who choreographed Marsh Harbour Nights?").reply.text


def test_renamed_and_merged_entities_are_linked_by_old_and_new_names(io):
    io.curation.add("Low Tide", "directed_by", "Ona Reyes")
    io.curation.add("Low Tyde", "written_by", "Pim Voss")
    io.paths("Who directed Low Tide?")
    io.curation.rename("Low Tide", "Slack Water")
    io.curation.merge("Low Tyde", "Slack Water")
    for name in ("Low Tide", "Low Tyde", "Slack Water"):
        assert first(io, f"Who directed {name}?") == [("Slack Water", "directed_by", "Ona Reyes")]
        assert first(io, f"Who wrote {name}?") == [("Slack Water", "written_by", "Pim Voss")]
    step = GoldStep("Low Tide", "directed_by", False, "Ona Reyes")
    io.curation.rename("Ona Reyes", "Ona R. Reyes")
    asked = (Utterance("user", "Who directed Low Tide?"),)
    [found] = locate(io._store(), [Example("g", asked, step.start, (step,), (step.end,))])
    assert [node.name for node in found.routes[0].nodes] == ["Slack Water", "Ona R. Reyes"]


def test_a_corrected_fact_is_what_the_reply_states_and_has_the_curated_source(tmp_path):
    with coded(tmp_path) as io:
        assert io.paths("Who directed Vagabond?", sources="curated").paths == []
        io.curation.word("P57", WORDS["P57"])
        fact = io.respond("Who directed Vagabond?").reply.facts[0]
        corrected = io.curation.correct(fact, tail="Jacques Demy")
        for sources in (None, ["curated"]):
            reply = io.respond("Who directed Vagabond?", sources=sources).reply
            assert reply.text == "Vagabond was directed by Jacques Demy."
            assert reply.facts == list(corrected.facts)


def test_an_entity_whose_facts_are_all_retracted_has_no_paths(io):
    fact = io.curation.add("Dune Buggy Blues", "directed_by", "Kit Amory").facts[0]
    assert io.paths("Who directed Dune Buggy Blues?").paths
    io.curation.retract(fact)
    assert io.respond("Who directed Dune Buggy Blues?").paths == []
    assert io.paths("Who directed it?", start="Dune Buggy Blues").paths == []


def test_a_withheld_fact_reaches_no_answer_hint_or_lesson(tmp_path, ranker, monkeypatch):
    monkeypatch.setattr(phrasing, "COMMON_WORDS", 1_000)
    (tmp_path / "rude.csv").write_text(
        f"head,relation,tail\n{','.join(INSULT)}\nwomen,PartOf,society\n"
    )
    with coded(tmp_path) as io:
        io.load(tmp_path / "rude.csv")
        assert [fact.status for fact in io.facts("stupid").facts] == ["withheld"]
        assert io.respond("Who is stupid?").paths == []
        with pytest.raises(InvalidInputError, match="Leave it out"):
            io.paths("Who?", start="stupi")
        step, asked = GoldStep(*INSULT[:2], False, INSULT[2]), (Utterance("user", "About women"),)
        named = Example("g", asked, step.start, (step,), (step.end,))
        assert locate(io._store(), [named, Example("g", asked, step.start, (), ("stupid",))]) == []
        maker = LessonMaker(ranker.encoder)
        examples = made_up(io._store(), ranker.encoder, 100, seed=0)
        maker.lessons(locate(io._store(), examples), ranker.model.prior)
    assert lesson_of(replace(named, reply=plain_sentence(brief_of([], [[step]])))) is None
    assert "women" in maker._vocabulary.names
    assert "stupid" not in maker._vocabulary.names
