import pytest

from attnio import InvalidInputError
from attnio.replies.brief import Brief
from attnio.writing.entailment import Judge
from attnio.writing.evaluation import measure, stray_names
from attnio.writing.written import Written
from tests.attnio.replies.briefs import brief

JAWS = brief("Jaws > directed_by > Steven Spielberg", "I saw Duel. Who directed Jaws?")
TRUE = "Jaws was directed by Steven Spielberg."


def written(text, generator="tuned", about=JAWS, seconds=0.01):
    return Written(about, text, generator, seconds, text)


def test_each_measure_counts_what_it_says():
    figures = measure(
        [
            written(TRUE, "plain"),
            written("Steven Spielberg did it in 1975.", seconds=0.02),
            written("Hello there, how are you?", "phrase", Brief(JAWS.dialogue, ()), 0.04),
            written(f"Sure! {TRUE}", seconds=0.9),
        ]
    )
    assert figures == {
        "examples": 4,
        "BLEU-4": 100,
        "chrF": 100,
        "states_a_fact": 75,
        "names_its_entities": 66.67,
        "brings_in_a_name": 25,
        "fell_back": 25,
        "median_ms": 30,
    }


def test_a_name_is_stray_unless_the_dialogue_or_the_facts_hold_it():
    reply = written("Well, I know Spielberg made Duel and Hook. Lucas did not.")
    assert stray_names(reply) == ["Hook", "Lucas"]


def test_the_judge_tells_true_replies_from_false_and_padded_ones():
    judge = Judge("cross-encoder/nli-deberta-v3-xsmall", "cpu")
    true = written("Sure! Steven Spielberg directed Jaws. Have you seen it?")
    denied = written("Jaws was not directed by Steven Spielberg.")
    padded = written(f"{TRUE} It won three awards in Paris.")
    assert judge.verdicts(true) == (True, True, False)
    assert judge.verdicts(denied) == (False, False, True)
    assert judge.verdicts(padded)[:2] == (True, False)


def test_a_judge_must_be_a_model_of_inference():
    with pytest.raises(InvalidInputError, match="no labels for entailment"):
        Judge("sentence-transformers/all-MiniLM-L6-v2", "cpu")
