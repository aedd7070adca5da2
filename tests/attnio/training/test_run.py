"""Training and evaluation, through the Python API."""

import json

import pytest

from attnio import AttnIO
from attnio.model.config import Config
from attnio.training import phrasing, run

PARTS = [f"Widget {letter}{letter.lower()}x" for letter in "ABCDEFGHIJKL"]
PARTS += [part.replace("Widget", "Gadget") for part in PARTS]
# The wording says nothing of the relation, so only training can tell which is meant.
WORDINGS = {"rel_a": "Give me the north side of {}", "rel_b": "Give me the rainy day of {}"}


def value(part, relation):
    return f"V{PARTS.index(part)}{relation[-1]}"


@pytest.fixture
def io(tmp_path, monkeypatch):
    monkeypatch.setattr(phrasing, "COMMON_WORDS", 1_000)
    monkeypatch.setattr(run, "MADE_UP_PER_FACT", 1)
    rows = [f"{p},{r},{value(p, r)}" for p in PARTS for r in (*WORDINGS, "rel_c", "rel_d")]
    (tmp_path / "parts.csv").write_text("head,relation,tail\n" + "\n".join(rows))
    with AttnIO(tmp_path / "home") as io:
        io.load(tmp_path / "parts.csv")
        yield io


def dialogues(file, parts, with_paths=True):
    def line(part, relation):
        dialogue = [{"role": "user", "text": WORDINGS[relation].format(part)}]
        end = value(part, relation)
        label = {"path": [[part, relation, end]]} if with_paths else {"answers": [end]}
        return json.dumps({"dialogue": dialogue, **label})

    file.write_text("\n".join(line(part, relation) for part in parts for relation in WORDINGS))
    return file


@pytest.mark.parametrize("with_paths", [True, False], ids=["paths", "answers alone"])
def test_a_trained_model_answers_at_once_and_can_be_put_back(io, tmp_path, with_paths):
    taught = dialogues(tmp_path / "train.jsonl", PARTS[:18], with_paths)
    unseen = dialogues(tmp_path / "valid.jsonl", PARTS[18:], with_paths)
    before = io.evaluate(unseen, "text-only")["tgt@1"]
    outcome = io.train(taught, valid=unseen, name="parts")
    assert (outcome.activated, outcome.previous) == (True, "shipped")
    assert list(outcome.figures.values()) == [(before, 100)]
    assert io.evaluate(unseen, "text-only")["tgt@1"] == 100
    io.use_model("shipped")
    assert io.evaluate(unseen, "text-only")["tgt@1"] == before


def test_an_interrupted_run_resumes_and_changes_nothing_meanwhile(io, tmp_path):
    def interrupt(line):
        if line.startswith("Epoch 1"):
            raise KeyboardInterrupt

    lines = []
    with pytest.raises(KeyboardInterrupt):
        io.train(epochs=2, report=interrupt)
    assert [model.name for model in io.models()] == ["shipped", "tuned"]
    outcome = io.train(epochs=2, resume=True, report=lines.append)
    assert "Resuming after epoch 1." in lines
    assert [model.name for model in io.models()] == ["shipped", outcome.name, "tuned"]


def test_the_papers_preset_trains_and_a_worse_model_stays_inactive(io, tmp_path):
    taught = dialogues(tmp_path / "train.jsonl", PARTS)
    assert io.train(taught, valid=taught).activated
    outcome = io.train(taught, valid=taught, preset="paper", encoder=Config.encoder, epochs=1)
    assert not outcome.activated
    io.use_model(outcome.name)
    paths = io.paths("Tell me about it.", start=PARTS[0], k=100).paths
    assert sum(path.probability for path in paths) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resume": True}, "No interrupted run"),
        ({"preset": "best"}, "Choose default"),
        ({"name": "../up"}, "name is up to"),
        ({"name": "shipped"}, "already named"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(io, options, message):
    with pytest.raises(Exception, match=message):
        io.train(**options)
