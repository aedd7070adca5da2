import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.linking.mentions import find_mentions, recent_turns
from graph_store.opening import open_store
from graph_store.records import Term, Triple

NAMES = [
    "Jaws", "Steven Spielberg", "Amélie", "The Godfather", "Up", "It", "Her", "You", "mouse",
    "Heat (1995 film)", "The Guardian (Drama Film) #4", "Alien: Covenant", "ice cream", "ice",
    "Keira Knightley", "The Adventures of Tom Sawyer", "Ocean's Eleven", "C++", "C", "AC/DC",
    "Pride & Prejudice", "서울", "북경대학교", "北京", "1984", "!!!", "Straße", "Inception",
    "Rocky II", "tire", "tired", "은",
]  # fmt: skip


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    store = open_store(tmp_path_factory.mktemp("linking"))
    kind = Term("zzkind", "zzkind")
    store.load("names", [Triple(Term(name, name), "is", kind) for name in NAMES])
    yield store
    store.close()


def linked(store, *texts):
    return {
        mention.node.name: texts[mention.turn][slice(*mention.span)]
        for mention in find_mentions(store, recent_turns(texts))
        if not mention.nested
    }


@pytest.mark.parametrize(
    ("text", "name", "written"),
    [
        ("who directed JAWS?", "Jaws", "JAWS"),
        ("I loved amelie", "Amélie", "amelie"),
        ("I loved Ame\u0301lie!", "Amélie", "Ame\u0301lie"),
        ("STRASSE", "Straße", "STRASSE"),
        ("Steven Spielberg’s films", "Steven Spielberg", "Steven Spielberg"),
        ("where do mice live", "mouse", "mice"),
        ("two ice creams", "ice cream", "ice creams"),
        ("who is in godfather", "The Godfather", "godfather"),
        ("who is in heat", "Heat (1995 film)", "heat"),
        ("I like the guardian", "The Guardian (Drama Film) #4", "the guardian"),
        ("was Covenant good", "Alien: Covenant", "Covenant"),
        ("what did spielberg make", "Steven Spielberg", "spielberg"),
        ("is Kiera Knightley in that", "Keira Knightley", "Kiera Knightley"),
        ("who made Inceptoin", "Inception", "Inceptoin"),
        ("who made Inseption", "Inception", "Inseption"),
        ("what did Spielburg make", "Steven Spielberg", "Spielburg"),
        ("who directed Rocky 2", "Rocky II", "Rocky 2"),
        ("I am so tired", "tired", "tired"),
        ("Who directed Jaws? ( ͡° ͜ʖ ͡°) \u0301", "Jaws", "Jaws"),
        ("who starred in her?", "Her", "her"),
        ("who wrote tom sawyer", "The Adventures of Tom Sawyer", "tom sawyer"),
        ("I saw Oceans Eleven", "Ocean's Eleven", "Oceans Eleven"),
        ("pride and prejudice", "Pride & Prejudice", "pride and prejudice"),
        ("who made C++?", "C++", "C++"),
        ("I like ac/dc", "AC/DC", "ac/dc"),
        ("Who wrote 1984?", "1984", "1984"),
        ("I like !!!", "!!!", "!!!"),
        ("서울은 어디에 있나요?", "서울", "서울"),
        ("我想去北京玩", "北京", "北京"),
        ("Who wrote It?", "It", "It"),
        ("who directed up?", "Up", "up"),
        ("Her is a good film", "Her", "Her"),
    ],
)
def test_a_name_is_found_as_people_write_it(store, text, name, written):
    assert linked(store, text) == {name: written}


@pytest.mark.parametrize("text", ["Hello, how are you?", "Thank you!", "It is up to her.", "", "?"])
def test_function_words_alone_name_nothing(store, text):
    assert linked(store, text) == {}


def test_a_pronoun_is_no_title_once_something_is_named(store):
    assert linked(store, "I like Jaws.", "Me too.", "Who directed it?") == {"Jaws": "Jaws"}


def test_a_title_that_is_no_pronoun_can_change_the_topic(store):
    assert "Up" in linked(store, "I like Jaws.", "Me too.", "who directed up?")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=30), st.sampled_from(NAMES[:4]), st.text(max_size=30))
def test_a_name_is_found_at_its_place_in_any_text(store, before, name, after):
    text = f"{before} {name} {after}"
    mentions = find_mentions(store, recent_turns([text]))
    assert all(0 <= m.span[0] < m.span[1] <= len(text) for m in mentions)
    assert name in {text[slice(*m.span)] for m in mentions if m.node.name == name}


def test_a_surname_links_beside_a_lesser_title_but_not_beside_a_greater_one(tmp_path):
    facts = [("Ann Quill", f"book {n}") for n in range(3)] + [("Quill", "a"), ("Bo Marsh", "a")]
    facts += [("Marsh", f"place {n}") for n in range(3)]
    store = open_store(tmp_path)
    store.load("names", [Triple(Term(head, head), "has", Term(to, to)) for head, to in facts])
    assert set(linked(store, "Ask Quill, then Marsh.")) == {"Ann Quill", "Quill", "Marsh"}
    store.close()
