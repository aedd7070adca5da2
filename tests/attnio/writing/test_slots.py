import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.writing.base import DEFAULT_BASE, base_tokenizer
from attnio.writing.prompts import SENTINELS, Prompt, Vocabulary, closing_of
from attnio.writing.slots import MARKS, SLOT, Slots

A, B = MARKS[:2]
quick = settings(max_examples=100, derandomize=True, deadline=None)
tricky = st.lists(
    st.sampled_from([A, B, "<extra_id_0>", "</s>", "\\1", "(", "*", " ", "\n", "é", "서", "Jaws"])
    | st.text(max_size=4),
    min_size=1,
    max_size=6,
).map("".join)


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(base_tokenizer(DEFAULT_BASE).backend_tokenizer)


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        (["Jaws", "Jaws 2"], "jaws 2 follows JAWS.", f"{B} follows {A}."),
        (["The Hobbit: An Unexpected Journey"], "I saw the hobbit", f"I saw {A}"),
        (["Heat (1995 film)", "Michael Mann"], "Is Heat by Mann?", f"Is {A} by {B}?"),
        (["Steven Spielberg"], "Anne Spielberg wrote it", "Anne Spielberg wrote it"),
        (["It"], "Who wrote It? I love it.", f"Who wrote {A}? I love it."),
        (["Jaws"], "Jawsome", "Jawsome"),
    ],
)
def test_names_are_found_as_people_write_them(names, text, expected):
    assert Slots(names).in_speech(text) == expected


def test_filling_mends_the_article_and_the_stop():
    slots = Slots(["Robert Downey Jr.", "actor"])
    assert (
        slots.fill(f"A {B} is {A}. So is a {B}.") == "An actor is Robert Downey Jr. So is an actor."
    )


@quick
@given(tricky, tricky)
def test_any_name_is_filled_in_as_it_is(first, second):
    slots = Slots([first, f"{second}x"])
    if len(slots.names) == 2:
        assert slots.fill(f"{B} knows {A} well") == f"{second}x knows {first} well"


@quick
@given(tricky)
def test_no_turn_can_pose_as_a_slot_or_an_end(vocabulary, text):
    turn = Slots(["Zorblax"]).in_speech(text)
    assert not re.search(SLOT, turn)
    tokens = vocabulary.source(Prompt((turn,), f"{A} is here."))
    assert [token for token in tokens if token in [*SENTINELS, "</s>"]] == [SENTINELS[0], "</s>"]


@pytest.mark.parametrize("text", [f"{A}'s supplier is {B}.", f"Sure! {A}, {B} and more. OK?"])
def test_text_survives_as_tokens(vocabulary, text):
    assert vocabulary.text(vocabulary.tokens(text)) == text


def test_a_long_turn_is_read_by_its_end(vocabulary):
    tokens = vocabulary.source(Prompt(("well " * 500 + "who?", "so " * 500), f"{A} is here."))
    assert len(tokens) < 80
    assert "who?" in vocabulary.text(tokens)


def test_only_a_question_after_a_statement_is_a_closing():
    replies = ["It is. Have you seen it?", "Did you know that it is?", "It is. Enjoy!"]
    assert [closing_of(reply) for reply in replies] == ["have", "", ""]
