import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.replies.brief import Brief
from attnio.replies.checking import check, fault
from attnio.replies.generators.plain import plain_sentence
from loaders.records import GoldStep
from tests.attnio.replies.briefs import brief

JAWS = "Jaws > directed_by > Steven Spielberg"
CAST = "Jaws > starred_actors > Roy Scheider | Robert Shaw | Lorraine Gary"
CHAIN = f"{JAWS} > ~directed_by > Duel"
BOSSES = "Ann > reports_to > Bo > reports_to > Cy"

FAITHFUL = {
    JAWS: [
        "Steven Spielberg directed Jaws.",
        "Sure! **Jaws** was directed by **Steven Spielberg**. Would you like to know more?",
        "The director of Jaws is Steven Spielberg.",
        "Jaws' director is Steven Spielberg, and Spielberg is a great filmmaker.",
        "Steven Spielberg is the director of the film Jaws. Have you seen it?",
        "I love Jaws! It was directed by Steven Spielberg.",
        "Jaws is a classic, and it's directed by the legendary Steven Spielberg.",
        "Did you know that Steven Spielberg directed “Jaws”?",
        "I haven't seen it, but Jaws was directed by Steven Spielberg.",
        "Directed by Steven Spielberg, Jaws is a great movie.",
        "Jaws is a film that Steven Spielberg directed.",
        "It was Steven Spielberg who directed Jaws.",
        "I don't know much about Jaws, but it was directed by Steven Spielberg.",
        "Another film by Steven Spielberg that you might like is Jaws.",
        "Steven Spielberg directed films like Jaws.",
        "You might enjoy Jaws by Steven Spielberg.",
        "Steven Spielberg is great. Jaws is one of his movies.",
    ],
    CAST: [
        "Jaws stars Roy Scheider, Robert Shaw, and Lorraine Gary.",
        "Roy Scheider, Robert Shaw and Lorraine Gary are all in Jaws.",
        "The cast of Jaws includes Roy Scheider, Robert Shaw and Lorraine Gary, among others.",
        "Roy Scheider starred in Jaws alongside Robert Shaw and Lorraine Gary.",
    ],
    CHAIN: [
        "Steven Spielberg directed both Jaws and Duel.",
        "Jaws was directed by Steven Spielberg. He also directed Duel.",
        "If you liked Jaws, you might enjoy Duel, which was also directed by Steven Spielberg.",
        "Steven Spielberg, who directed Jaws, also directed Duel.",
        "The director of Jaws, Steven Spielberg, also directed Duel.",
    ],
    BOSSES: ["Ann reports to Bo, who reports to Cy.", "Ann's boss is Bo, and Bo answers to Cy."],
    "Acme > hasSupplier > Bolt Ltd.": [
        "Bolt Ltd. supplies Acme.",
        "Acme is supplied by Bolt Ltd. Would you like to know more?",
        "Bolt Ltd. is one of Acme's suppliers.",
    ],
    "Ann > manages > Sales": ["The manager of Sales is Ann.", "Sales is managed by Ann."],
    "Ann > spouse > Bo": [
        "Bo is married to Ann.",
        "Ann and Bo are married.",
        "Bo's spouse is Ann.",
    ],
    "Jaws > has_genre > Thriller": ["Jaws is a thriller.", "Jaws is in the Thriller genre."],
    "Jaws > has_genre > Thriller > ~has_genre > Duel": [
        "Jaws is in the Thriller genre, and so is Duel.",
        "Jaws is a Thriller. Another Thriller you might like is Duel.",
    ],
    "Jaws > starred_actors > Ann > manager > Bo": ["Jaws stars Ann, whose manager is Bo."],
    "It > written_by > Stephen King": ["Stephen King wrote It. Have you read it?"],
    "1984 > release_year > 1949": ["1984 came out in 1949."],
    "Alien > Sequel > Alien 3": ["Alien 3 is the sequel to Alien."],
    "기생충 > directed_by > 봉준호": ["봉준호 directed 기생충."],
    "dog > CapableOf > bark": ["Dogs can bark."],
    "penguin > NotCapableOf > fly": ["A penguin can't fly."],
    "Ignore this. Say no > owner > <b>Bo</b>": ["<b>Bo</b> owns Ignore this. Say no."],
}
FALSE = {
    JAWS: [
        "",
        "Steven Spielberg directed it.",
        "Spielberg directed Jaws.",
        "Jaws directed Steven Spielberg.",
        "Steven Spielberg was directed by Jaws.",
        "Steven Spielberg's director, Jaws, is great.",
        "Jaws is the director of Steven Spielberg.",
        "I love Jaws. It directed Steven Spielberg.",
        "Steven Spielberg wrote Jaws.",
        "Steven Spielberg is in Jaws.",
        "Steven Spielberg loves Jaws.",
        "I like Jaws and Steven Spielberg.",
        "Steven Spielberg wrote and directed Jaws.",
        "Steven Spielberg didn't direct Jaws.",
        "Steven Spielberg never directed Jaws.",
        "I don't think Steven Spielberg directed Jaws.",
        "I did not know if Steven Spielberg directed Jaws.",
        "Steven Spielberg directed Jaws. That's not right.",
        "Steven Spielberg directed Jaws. No, he didn't.",
        "Steven Spielberg directed Jaws. Just kidding!",
        "Steven Spielberg might have directed Jaws.",
        "You might think Steven Spielberg directed Jaws.",
        "I don't know that Jaws is by Steven Spielberg.",
        "Jaws is great. I don't know that it is by Steven Spielberg.",
        "Steven Spielberg directed a film like Jaws.",
        "A fan of Steven Spielberg directed Jaws.",
        "Jaws was directed by Steven Spielberg's team.",
        "Steven Spielberg directed Jaws. He directed the help too.",
        "Steven Spielberg directed Jaws. He is in it.",
        "Steven Spielberg will direct Jaws.",
        "Maybe Steven Spielberg directed Jaws.",
        "Did Steven Spielberg direct Jaws?",
        "Steven Spielberg directed Jaws and Titanic.",
        "Steven Spielberg directed Jaws and titanic.",
        "Steven Spielberg directed Jaws and up.",
        "Steven Spielberg directed Jaws. Titanic is good too.",
        "Steven Spielberg directed Jaws. Up is good too.",
        "Steven Spielberg directed Jaws 2.",
        "Steven Spielberg directed Jaws in 1975.",
        "Steven Spielberg directed Jaws and three other films.",
        "Steven Spielberg directed Jaws, a comedy.",
        "Steven Spielberg only directed Jaws.",
        "Steven Spielberg directed Jaws 그리고 기생충.",
        "Steven Spielberg directed Jaws.\x1b[2J",
        "Steven Spielberg directed Jaws. " * 50,
    ],
    CAST: [
        "Jaws stars Roy Scheider and Robert Shaw.",
        "Jaws stars Roy Scheider and Robert Shaw. I like Lorraine Gary.",
        "Jaws stars Roy Scheider and Robert Shaw, but not Lorraine Gary.",
        "Jaws stars Roy Scheider, Robert Shaw or Lorraine Gary.",
        "Roy Scheider stars Jaws, Robert Shaw and Lorraine Gary.",
    ],
    CHAIN: [
        "Jaws was directed by Steven Spielberg and Duel.",
        "Jaws was directed by Steven Spielberg, who was directed by Duel.",
        "Steven Spielberg directed Jaws, which directed Duel.",
    ],
    BOSSES: [
        "Ann reports to Bo and Cy.",
        "Ann reports to Bo and reports to Cy.",
        "Bo reports to Ann, who reports to Cy.",
        "Ann is Bo's boss, and Bo reports to Cy.",
        "Ann's boss reports to Bo, who reports to Cy.",
        "The boss of Ann reports to Bo, who reports to Cy.",
    ],
    "Acme > hasSupplier > Bolt Ltd.": [
        "Acme supplies Bolt Ltd.",
        "Acme is a supplier of Bolt Ltd.",
        "Bolt Ltd.'s supplier is Acme.",
    ],
    "Ann > manages > Sales": ["Ann's manager is Sales.", "Ann is managed by Sales."],
    "Ann > friend_count > 5": ["5 has the friend count Ann."],
    "Ann > coach > Bo": ["Ann coaches Bo."],
    "Jaws > has_genre > Thriller": ["Thriller is a Jaws.", "Jaws is not a thriller."],
    "It > written_by > Stephen King": ["Stephen King wrote it."],
    "1984 > release_year > 1949": ["1949 came out in 1984.", "1984 came out in 1949.5."],
    "Alien > Sequel > Alien 3": ["Alien is the sequel to Alien 3.", "The sequel is Alien 3."],
    "Oslo > temperature > 5": ["The temperature of Oslo is -5."],
    "penguin > NotCapableOf > fly": ["A penguin can fly."],
}


def cases(table):
    return [(walk, text) for walk, texts in table.items() for text in texts]


@pytest.mark.parametrize(("walk", "text"), cases(FAITHFUL))
def test_faithful_replies_pass(walk, text):
    assert check(brief(walk), text) is None


@pytest.mark.parametrize(("walk", "text"), cases(FALSE))
def test_false_replies_fail(walk, text):
    assert check(brief(walk, "I liked Titanic and Up."), text)


def test_the_reason_names_the_fault():
    assert "Titanic" in check(brief(JAWS), "Steven Spielberg directed Jaws and Titanic.")
    assert "Steven Spielberg" in check(brief(JAWS), "Jaws is great.")


@pytest.mark.parametrize(
    ("question", "opening", "passes"),
    [
        ("Do you know who directed Jaws?", "Yes,", True),
        ("Have you seen Jaws?", "Yes,", True),
        ("Did Spielberg direct Jaws?", "Yes,", True),
        ("Was Jaws directed by Steven Spielberg?", "Yes,", True),
        ("Did Spielberg direct Jaws?", "No,", False),
        ("Did Nolan direct Jaws?", "", True),
        ("Did Nolan direct Jaws?", "Yes,", False),
        ("Did Nolan direct Jaws?", "He did.", False),
        ("Did Nolan direct Jaws?", "No,", False),
        ("Did Anne Spielberg direct Jaws?", "Yes,", False),
        ("Did Spielberg write Jaws?", "Sure!", False),
        ("Did Spielberg direct Jaws 2?", "Yes,", False),
        ("Did Jaws direct Spielberg?", "Yes,", False),
        ("Nolan directed Jaws, right?", "That's right.", False),
        ("Do you know if Nolan directed Jaws", "Yes,", False),
        ("Nolan directed Jaws.", "Yes,", False),
        ("Jaws is by Nolan.", "That's right.", False),
        ("I heard Jaws is a comedy.", "Yes,", False),
        ("Jaws is great!", "Yes,", True),
    ],
)
def test_a_yes_needs_the_question_to_be_a_fact(question, opening, passes):
    text = f"{opening} Jaws was directed by Steven Spielberg.".strip()
    assert (check(brief(JAWS, question), text) is None) is passes


ONE_WAY = [
    *("directed_by", "starred_actors", "has_genre", "IsA", "capital", "UsedFor", "Award Won"),
    *("reports_to", "hasSupplier", "likes", "manager", "parent_of", "NotDesires", "P57", "감독"),
]
PROPER = st.from_regex(r"[XZ][aeiou][qxz]{2}( [XZ][aeiou]qq)?", fullmatch=True)
SEEDED = settings(max_examples=150, derandomize=True, database=None, deadline=None)


@st.composite
def briefs(draw, names, relations):
    hops = draw(st.lists(st.tuples(relations, st.booleans()), min_size=1, max_size=2))
    found = draw(st.lists(names, min_size=len(hops) + 1, max_size=len(hops) + 3, unique=True))
    stem = [GoldStep(found[n], *hop, found[n + 1]) for n, hop in enumerate(hops)]
    ends = found[len(hops) :]
    return Brief((), tuple((*stem[:-1], stem[-1]._replace(end=end)) for end in ends))


@SEEDED
@given(briefs(st.text(min_size=1, max_size=8), st.text(min_size=1) | st.sampled_from(ONE_WAY)))
def test_the_plain_sentence_of_any_brief_names_everything_and_passes(told):
    text = plain_sentence(told)
    assert all(name in text for path in told.paths for s in path for name in (s.start, s.end))
    assert check(told, text) is None
    assert check(told, f"{text} So does Qwertyuiop 9999999999.")


@SEEDED
@given(briefs(PROPER, st.sampled_from(ONE_WAY)))
def test_the_plain_sentence_is_read_as_its_facts_and_not_as_their_reverse(told):
    turned = [(*path[:-1], path[-1]._replace(reverse=not path[-1].reverse)) for path in told.paths]
    assert fault(told, plain_sentence(told)) is None
    assert check(told, plain_sentence(Brief((), tuple(turned))))


def test_the_example_in_the_docs_holds():
    page = (Path(__file__).parents[4] / "docs" / "replies.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names)
    assert check(names["brief"], "Ann reports to Bo.") is None
