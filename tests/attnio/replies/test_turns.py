import pytest

from attnio.replies.courtesies import courtesy_phrases
from attnio.replies.turns import Ask, ask_of


@pytest.mark.parametrize(
    ("turn", "ask"),
    [
        ("Who starred in Jaws?", Ask.ANSWERS),
        ("hi, who's in jaws", Ask.ANSWERS),
        ("Do you know which books J. K. Rowling wrote?", Ask.ANSWERS),
        ("Tell me the cast of Jaws.", Ask.ANSWERS),
        ("Are there any others?", Ask.ANSWERS),
        ("Jaws cast?", Ask.ANSWERS),
        ("Did Spielberg direct Jaws?", Ask.VERDICT),
        ("Jaws is a comedy, right?", Ask.VERDICT),
        ("Do you know if Ann reports to Bo?", Ask.VERDICT),
        ("I loved Jaws.", Ask.OPEN),
        ("Is Jaws something you would enjoy?", Ask.OPEN),
        ("Have you seen Jaws?", Ask.OPEN),
        ("What do you know about Jaws?", Ask.OPEN),
        ("What would you recommend by Spielberg?", Ask.OPEN),
    ],
)
def test_what_a_turn_asks(turn, ask):
    assert ask_of(turn) is ask


@pytest.mark.parametrize(
    ("turn", "word"),
    [
        ("Hello!", "hi|hello"),
        ("hey there, I'm Sam", "hi|hello"),
        ("Good morning. Can you help me?", "hi|hello"),
        ("Hi, how are you today?", "thanks"),
        ("Great, thank you so much!", "welcome|pleasure"),
        ("Thanks, I'll watch Jaws tonight.", "welcome|pleasure"),
        ("Thanks for the tip, that's what I needed", "welcome|pleasure"),
        ("No thanks.", "no problem"),
        ("Thanks, bye!", "bye"),
    ],
)
def test_a_courtesy_gets_its_own_kind_of_phrase(turn, word):
    phrases = courtesy_phrases(turn)
    assert len(phrases) > 1
    assert all(any(w in phrase.lower() for w in word.split("|")) for phrase in phrases)


@pytest.mark.parametrize(
    "turn",
    [
        "Hi! Who directed Jaws?",
        "Hello, I loved Jaws.",
        "Hi, I like Up.",
        "Thanks. Any others?",
        "Who sang Hello?",
        "I love Cheers",
        "Hello Dolly",
        "Thanks for that, is it good?",
        "Okay.",
    ],
)
def test_a_turn_that_says_more_is_no_courtesy(turn):
    assert courtesy_phrases(turn) == ()
