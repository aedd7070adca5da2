import pytest

from attnio.replies.briefing import brief_of
from attnio.replies.checking import fault
from attnio.replies.generators.plain import PlainGenerator
from tests.attnio.replies.briefs import brief, path


@pytest.mark.parametrize(
    ("walk", "sentence"),
    [
        ("Jaws > starred_actors > Ann | Bo | Cy", "Jaws stars Ann, Bo and Cy."),
        ("Ann > ~starred_actors > Jaws | Duel", "Ann starred in Jaws and Duel."),
        ("Jaws > has_genre > Horror | Drama", "Jaws has the genres Horror and Drama."),
        ("Cher > is-a > Actor | Singer", "Cher is an Actor and a Singer."),
        ("Bo > ~reports_to > Ann | Cy | Di", "Ann reports to Bo, as do Cy and Di."),
        ("Bolt > ~hasSupplier > Acme | Zed", "Bolt is a supplier of Acme and Zed."),
        ("Euro > ~currency > Spain | Italy", "Euro is the currency of Spain and Italy."),
        ("Ann > ~written_by > Red, Blue | Green | Up", "Ann wrote Red, Blue and Green and Up."),
        ("Ann > ~starred_actors > Jaws > starred_actors > Bo", "Jaws stars Ann and Bo."),
        (
            "Jaws > directed_by > Spielberg > ~directed_by > Duel | Hook",
            "Jaws was directed by Spielberg, who also directed Duel and Hook.",
        ),
        (
            "Ann > country > Peru > capital > Lima",
            "Ann has the country Peru, and the capital of Peru is Lima.",
        ),
    ],
)
def test_siblings_and_chains_are_worded_and_read_back(walk, sentence):
    assert list(PlainGenerator().candidates(brief(walk))) == [sentence]
    assert fault(brief(walk), sentence) is None


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ("Aurora (Illinois) #22", "Aurora (Illinois)"),
        ("Mambo #5", "Mambo #5"),
        ("Dune (Book 2)", "Dune (Book 2)"),
    ],
)
def test_only_a_serial_number_is_dropped_from_a_name(stored, said):
    assert brief_of([], [path(f"Ann > likes > {stored}")]).paths[0][0].end == said
