from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph_store.opening import open_store

SPIELBERG = "Steven Spielberg"
JAWS = ("Jaws", "directed_by", SPIELBERG)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Spielberg directed Jaws.", {JAWS}),
        ("spielberg directed jaws", {JAWS}),
        ("Jaws was directed by Spielberg, not Lucas.", {JAWS}),
        ("Spielberg is the director of Jaws.", {JAWS}),
        (
            "Shakespeare wrote Romeo and Juliet.",
            {("Romeo and Juliet", "written_by", "William Shakespeare")},
        ),
        (
            "Matt Damon starred in Saving Private Ryan.",
            {("Saving Private Ryan", "starred_actors", "Matt Damon")},
        ),
        ("The capital of Spain is Madrid.", {("Madrid", "capital_of", "Spain")}),
        (
            "Canberra, not Sydney, is the capital of Australia.",
            {("Canberra", "capital_of", "Australia")},
        ),
        ("Sam Orr is married to Ida Moss.", {("Sam Orr", "spouse", "Ida Moss")}),
        (
            "Scott directed Alien and Cameron directed Titanic.",
            {("Alien", "directed_by", "Scott"), ("Titanic", "directed_by", "Cameron")},
        ),
        (
            "Bern and Rome are the capitals of Switzerland and Italy, respectively.",
            {("Bern", "capital_of", "Switzerland"), ("Rome", "capital_of", "Italy")},
        ),
        ("Globex supplies Acme.", {("Acme", "hasSupplier", "Globex")}),
        ("Omar Reyes coaches Riverside Rovers.", {("Riverside Rovers", "coach", "Omar Reyes")}),
        ("Tom Hanks was born on 9 July 1956.", {("Tom Hanks", "birthDate", "1956-07-09")}),
        ("Tom Hanks visited Paris.", {("Tom Hanks", "visited", "Paris")}),
        ("Spielberg produced Jaws.", {(SPIELBERG, "produced", "Jaws")}),
        (
            "Lucas didn't direct Jaws, but he created Star Wars.",
            {("Lucas", "created", "Star Wars")},
        ),
    ],
)
def test_a_sentence_gives_exactly_its_facts(stated, text, facts):
    assert stated(text) == facts


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "Memento was written and directed by Christopher Nolan. It stars Guy Pearce.",
            {
                ("Memento", "written_by", "Christopher Nolan"),
                ("Memento", "directed_by", "Christopher Nolan"),
                ("Memento", "starred_actors", "Guy Pearce"),
            },
        ),
        (
            "Nora Quill, a Welsh chemist, invented Zentrol. She was born in Cardiff.",
            {
                ("Nora Quill", "is_a", "Welsh chemist"),
                ("Nora Quill", "invented", "Zentrol"),
                ("Nora Quill", "place of birth", "Cardiff"),
            },
        ),
        (
            "Jaws is a thriller directed by Spielberg, who also directed Duel.",
            {JAWS, ("Jaws", "is_a", "thriller"), ("Duel", "directed_by", SPIELBERG)},
        ),
        (
            "Ida Moss and Paul Reed founded Globex. The company has a workforce of 300.",
            {
                ("Ida Moss", "founded", "Globex"),
                ("Paul Reed", "founded", "Globex"),
                ("Globex", "workforce", "300"),
            },
        ),
        (
            "Nora Quill lives in Leeds. Her husband is Sam Orr. Quill owns Globex.",
            {
                ("Nora Quill", "lives_in", "Leeds"),
                ("Nora Quill", "spouse", "Sam Orr"),
                ("Nora Quill", "owns", "Globex"),
            },
        ),
    ],
)
def test_conjunctions_appositions_relative_clauses_and_pronouns(stated, text, facts):
    assert stated(text) == facts


@pytest.mark.parametrize(
    "text",
    [
        "Spielberg did not direct Jaws.",
        "Jaws wasn’t directed by Spielberg.",
        "Spielberg never directed Jaws.",
        "Neither Lucas nor Spielberg directed Jaws.",
        "Either Lucas or Spielberg directed Jaws.",
        "Did Spielberg direct Jaws?",
        "did Spielberg direct Jaws",
        "Spielberg directed Jaws?",
        "If Spielberg directed Jaws, Tom Hanks lives in Paris.",
        "Had Spielberg directed Jaws, he would have moved to Paris.",
        "Spielberg might direct Jaws.",
        "Spielberg will direct Jaws.",
        "Spielberg wants to direct Jaws.",
        "Perhaps Spielberg directed Jaws.",
        "Tom Hanks doubts that Spielberg directed Jaws.",
        "It is not true that Spielberg directed Jaws.",
        "Suppose Spielberg directed Jaws.",
        "Paris is not the capital of France.",
        "Sam Orr is not married to Ida Moss.",
        "It wasn't Spielberg who directed Jaws.",
        "Some say Spielberg directed Jaws.",
        "Acme is going to buy Globex.",
        "He directed Jaws.",
        "",
    ],
)
def test_what_is_not_asserted_of_something_named_is_not_proposed(stated, text):
    assert stated(text) == set()


def test_a_proposal_has_its_ids_and_sentence_and_comes_once(extractor, known):
    text = "Hello there! Spielberg directed Duel.  Spielberg directed Duel."
    [found] = extractor.propose(known, text)
    assert (found.head_id, found.tail_id) == (None, known.named(SPIELBERG)[0].id)
    assert found.known_relation
    assert found.sentence == "Spielberg directed Duel."


def test_a_common_noun_is_not_a_title_and_a_fact_is_not_its_denial(stated):
    assert stated("The birds eat seeds.") == {("birds", "eat", "seeds")}
    assert stated("Cats desire baths.") == {("cat", "desire", "bath")}


def test_an_empty_graph_gets_new_names_and_stays_empty(extractor, tmp_path):
    store = open_store(tmp_path)
    [found] = extractor.propose(store, "Nora Quill was born in Cardiff.")
    assert (found.head, found.relation, found.tail) == ("Nora Quill", "born_in", "Cardiff")
    assert (found.head_id, found.tail_id, found.known_relation) == (None, None, False)
    assert store.stats().facts == 0
    store.close()


def test_neo4j_gives_the_same_proposals(extractor, known, known_triples, neo4j_url, neo4j_server):
    store = open_store(neo4j_url, password=neo4j_server.password)
    text = "Spielberg directed Jaws and Duel. He lives in Paris."
    store.load("known", known_triples)
    assert extractor.propose(store, text) == extractor.propose(known, text) != []
    store.close()


def test_threads_do_not_mix_their_texts(stated):
    names = ["Ida Moss", "Paul Reed", "Nora Quill", "Sam Orr"] * 3
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(stated, (f"{name} directed Duel." for name in names)))
    assert found == [{("Duel", "directed_by", name)} for name in names]


PIECES = "Jaws Spielberg he it who which the of and or not is was directed by in 1975 's , . ( ) \""


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=5), max_size=25).map(" ".join))
def test_any_text_gives_well_formed_proposals(extractor, known, text):
    found = extractor.propose(known, text)
    assert len({(p.head, p.relation, p.tail) for p in found}) == len(found)
    for each in found:
        assert all(part.strip() for part in (each.head, each.relation, each.tail))
        assert each.sentence in text
        assert 0 < each.confidence <= 1


@pytest.mark.parametrize(
    "filler",
    ["a" * 50_000, "Ann and " * 5_000, "1," * 20_000, "\ud800\x00"],
    ids=["word", "list", "digits", "broken"],
)
def test_junk_does_not_hide_the_next_sentence(stated, filler):
    assert JAWS in stated(f"Acme owns {filler} now.\n\nSpielberg directed Jaws.")
