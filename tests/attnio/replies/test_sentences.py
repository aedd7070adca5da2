import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.replies.sentences import path_sentence
from loaders.records import GoldStep
from tests.attnio.replies.briefs import path


@pytest.mark.parametrize(
    ("walk", "sentence"),
    [
        ("Jaws > directed_by > Spielberg", "Jaws was directed by Spielberg."),
        ("Spielberg > ~directed_by > Jaws", "Jaws was directed by Spielberg."),
        ("Cher > is-a > Actor", "Cher is an Actor."),
        ("Yale > is-a > University", "Yale is a University."),
        ("Rex > is-a > a dog", "Rex is a dog."),
        ("iPod > made_by > Apple Inc.", "iPod was made by Apple Inc."),
        ("Peru > capital > Lima", "The capital of Peru is Lima."),
        ("Acme > founded > 1920", "Acme was founded in 1920."),
        ("Ann > founded > Acme", "Ann founded Acme."),
        ("Up > Award Won > Annie Award", "Up won the Annie Award."),
        ("oven > AtLocation > kitchen", "An oven can be found in a kitchen."),
        ("paris > AtLocation > france", "paris can be found in france."),
        ("knife > UsedFor > cut bread", "A knife is used to cut bread."),
        ("knife > UsedFor > cutting", "A knife is used for cutting."),
        (
            "Jaws > directed_by > Spielberg > ~directed_by > Duel",
            "Jaws was directed by Spielberg, who also directed Duel.",
        ),
        (
            "Oslo > ~Place of birth > Ann > ~written_by > Snow",
            "Snow was written by Ann, who was born in Oslo.",
        ),
        (
            "Spielberg > ~directed_by > Jaws > release_year > 1975",
            "Jaws was directed by Spielberg and was released in 1975.",
        ),
        (
            "Jaws > has_genre > Thriller > ~has_genre > Duel",
            "Jaws has the genre Thriller, as does Duel.",
        ),
        (
            "Ann > reports_to > Bo > manages > Sales",
            "Ann reports to Bo, and Bo manages Sales.",
        ),
        (
            "Jaws > directed_by > Spielberg > ~directed_by > Jaws",
            "Jaws was directed by Spielberg.",
        ),
        (
            "Jaws > directed_by > Spielberg > ~directed_by > Duel > release_year > 1971",
            "Jaws was directed by Spielberg, who also directed Duel, which was released in 1971.",
        ),
    ],
)
def test_sentences(walk, sentence):
    assert path_sentence(path(walk)) == sentence


RELATIONS = ["directed_by", "has_genre", "IsA", "capital", "UsedFor", "Award Won", "likes", "감독"]


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text(min_size=1, max_size=6), min_size=4, max_size=4),
    st.lists(st.tuples(st.sampled_from(RELATIONS), st.booleans()), min_size=1, max_size=3),
)
def test_every_name_keeps_its_spelling(names, hops):
    steps = [GoldStep(names[place], *hop, names[place + 1]) for place, hop in enumerate(hops)]
    sentence = path_sentence(steps)
    assert all(name in sentence for name in names[: len(hops) + 1])
