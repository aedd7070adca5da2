import json
from pathlib import Path

RECORD = {
    "dialogue": ["Who reports to Bo?"],
    "path": [["Bo", "~reports_to", "Ann"]],
    "reply": "Ann reports to Bo.",
}


def test_a_generator_is_measured_with_and_without_the_gold_path(attnio):
    Path("staff.csv").write_text("head,relation,tail\nAnn,reports_to,Bo\n")
    Path("desk.jsonl").write_text(json.dumps(RECORD))
    plain = attnio("--generator", "plain", "generator", "eval", "desk.jsonl").out
    assert ["BLEU-4", "100.0"] in map(str.split, plain.splitlines())

    attnio("load", "staff.csv")
    ran = attnio("generator", "eval", "desk.jsonl", "--protocol", "text-only", "--json")
    figures = json.loads(ran.out)
    assert (figures["states_a_fact"], figures["fell_back"]) == (100, 0)


def test_one_conversation_is_too_little_to_train_on(attnio):
    Path("desk.jsonl").write_text(json.dumps(RECORD))
    ran = attnio("generator", "train", "desk.jsonl")
    assert ran.status == 1
    assert "--valid" in ran.err


def test_the_generator_is_listed_beside_the_ranker(attnio):
    rows = [line.split()[:3] for line in attnio("models", "list").out.splitlines()[1:]]
    assert rows == [["*", "shipped", "ranker"], ["*", "tuned", "generator"]]
