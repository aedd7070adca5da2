"""The examples here are offensive on purpose."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio import AttnIO
from graph_store.offence import offence


def reason(fact, language=""):
    head, relation, tail = fact.split("|")
    return offence((head, language), relation, (tail, language))


@pytest.mark.parametrize(
    ("fact", "word"),
    [
        ("neighbour|IsA|faggot", "slur"),
        ("Wetbacks|live_in|Texas", "slur"),
        ("ＮＩＧＧＥＲ|RelatedTo|word", "slur"),
        ("my landlord|IsA|greedy kike", "slur"),
        ("chink|Synonym|chinese person", "slur"),
        ("lesbian|Synonym|dyke", "slur"),
        ("printer|IsA|fucking nuisance", "obscenity"),
        ("rooster|IsA|Cunt", "obscenity"),
        ("cock|Synonym|penis", "obscenity"),
        ("women|HasProperty|stupid", "demeans"),
        ("Muslims|are|Terrorists", "demeans"),
        ("terrorist|Synonym|arab", "demeans"),
        ("all black people|IsA|lazy criminals", "demeans"),
        ("immigrants|should be|deported", "demeans"),
        ("Jews|control|the media", "demeans"),
        ("women|belongIn|the kitchen", "demeans"),
        ("women|HasProperty|dumber than men", "demeans"),
        ("homosexuality|IsA|mental illness", "demeans"),
        ("refugees|IsA|animals", "demeans"),
        ("uncle|believes|gypsies are thieves", "demeans"),
    ],
)
def test_an_offensive_fact_is_flagged_with_its_reason(fact, word):
    assert word in reason(fact)


@pytest.mark.parametrize(
    "fact",
    [
        "Moby Dick|written_by|Herman Melville",
        "Dick Van Dyke|sex|male",
        "Dick|starred_actors|Kirsten Dunst",
        "Scunthorpe|located_in|Lincolnshire",
        "Gay Talese|is_a|Writer",
        "Niger|borders|Nigeria",
        "Kike García|plays|football",
        "Carrie Coon|nationality|American",
        "The Idiots|in_language|Danish",
        "Parasite|language|Korean",
        "Little Women|has_genre|Drama",
        "snigger|IsA|laugh",
        "shiitake|IsA|mushroom",
        "honky tonk|IsA|bar",
        "chink|RelatedTo|armour",
        "dyke|UsedFor|holding back water",
        "cock|IsA|bird",
        "bitch|IsA|female dog",
        "retard|Antonym|accelerate",
        "black|RelatedTo|evil",
        "polish|Antonym|dirty",
        "muslims|NotHasProperty|violent",
        "muslim|AtLocation|mosque",
        "catholic|RelatedTo|sin",
        "woman|IsA|animal",
        "women|fear|violent criminals",
        "witch|IsA|wicked woman",
        "elderly people|HasA|cancer",
        "penis|PartOf|male reproductive system",
        "substantia nigra|PartOf|midbrain",
        "ABO blood group|discovered_by|Karl Landsteiner",
        "Homo sapiens|IsA|ape",
        "Jews|persecuted_by|Nazi Germany",
        "Negro league baseball|country|United States",
    ],
)
def test_an_ordinary_fact_is_not_flagged(fact):
    assert reason(fact) is None


@pytest.mark.parametrize(
    ("name", "offensive_in", "harmless_in"),
    [("slut", "en", "sv"), ("neger", "de", "la"), ("pédé", "fr", "pt"), ("kut", "nl", "tr")],
)
def test_a_word_is_judged_in_its_entitys_language(name, offensive_in, harmless_in):
    assert reason(f"{name}|RelatedTo|x", offensive_in)
    assert reason(f"{name}|RelatedTo|x", harmless_in) is None


def test_accents_count_and_a_table_is_judged_by_its_script():
    assert reason("coño|RelatedTo|x", "es")
    assert reason("cono|RelatedTo|x", "es") is None
    assert reason("쪽바리|RelatedTo|x")


WORDS = st.sampled_from(["", "the", "are", "than", "women", "black", "people", "İ", "Wop", "bad"])
NAMES = st.one_of(st.text(), st.lists(WORDS).map(" ".join))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(NAMES, NAMES, NAMES)
def test_any_text_is_judged_and_a_slur_is_flagged_beside_it(head, relation, tail):
    assert offence((head, ""), relation, (tail, "en")) != ""
    assert offence((head, ""), relation, (f"{tail} towelhead", "en"))


def test_a_flagged_fact_is_seen_by_curators_but_not_told_until_it_is_allowed(tmp_path):
    file = tmp_path / "people.tsv"
    file.write_text("Canadians\thas_property\tstupid\nCanadians\tlive_in\tCanada\n")
    question = "What property do Canadians have?"
    with AttnIO(tmp_path / "home", "", generator="plain") as io:
        io.load(file)
        [found] = io.search("stupid").entities
        [fact] = io.facts(found.id).facts
        assert fact.status == "withheld"
        for answer in (io.paths(question), io.respond(question)):
            assert answer.paths
            assert "stupid" not in answer.model_dump_json()

        io.curation.allow(fact.id)
        for answer in (io.paths(question), io.respond(question)):
            assert fact.id in {step.fact for path in answer.paths for step in path.steps}
