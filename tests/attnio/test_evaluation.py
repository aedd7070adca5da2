import pytest

from attnio.evaluation import Result, evaluate, measures, summarise
from graph_store.errors import InvalidInputError
from loaders.records import Example, GoldStep, Utterance

DIRECTED = GoldStep("Jaws", "directed_by", False, "Steven Spielberg")


def example(text, *path):
    return Example(text, (Utterance("user", text),), path[0].start, path, (path[-1].end,))


def test_a_path_needs_its_relation_and_direction_and_a_target_only_its_end():
    other = (DIRECTED._replace(end="Someone"),)
    paths = [other, other, other, (DIRECTED._replace(reverse=True),), (DIRECTED,)]
    scores = measures(example("?", DIRECTED), paths)
    assert [scores[f"path@{k}"] for k in (1, 3, 5)] == [False, False, True]
    assert [scores[f"tgt@{k}"] for k in (1, 3)] == [False, True]
    assert scores["relation"]


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    results = [Result({"path@1": right}, 0.75) for right in (True, False)]
    results += [Result({"path@1": False}, 0.05)] * 2
    assert summarise(results) == {"examples": 4, "path@1": 25, "calibration_error": 15}


def test_failures_count_and_are_put_down_to_their_cause(ranker):
    examples = [
        example("Who directed Jaws?", DIRECTED),
        example("Who directed that shark film?", DIRECTED),
        example("Who directed Jaws?", DIRECTED._replace(end="Nobody")),
        example("Who directed Zorvex?", DIRECTED._replace(start="Zorvex")),
    ]
    text, given = (evaluate(ranker, examples, p) for p in ("text-only", "given-start"))
    assert (text["path@1"], text["lost_to_linking"], text["lost_to_graph"]) == (25, 25, 50)
    assert (given["path@1"], given["lost_to_linking"], given["lost_to_graph"]) == (50, 0, 50)


def test_given_start_needs_starts(ranker):
    unnamed = Example("q", (Utterance("user", "Who directed Jaws?"),), None, answers=("x",))
    with pytest.raises(InvalidInputError, match="text-only"):
        evaluate(ranker, [unnamed], "given-start")
