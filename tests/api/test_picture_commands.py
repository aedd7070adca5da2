import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from attnio.registry import SHIPPED_FOLDER
from attnio.training import phrasing, run

JAWS = "Who directed Jaws?"
EVAL = ("eval", "asked.jsonl", "--protocol", "text-only")


@pytest.fixture
def attnio(attnio):
    rows = ["Jaws,directed_by,Steven Spielberg", "Jaws,written_by,Peter Benchley"]
    Path("films.csv").write_text("\n".join(["head,relation,tail", *rows]))
    asked = {"dialogue": [JAWS], "path": [rows[0].split(",")]}
    Path("asked.jsonl").write_text(json.dumps(asked))
    attnio("load", "films.csv")
    return attnio


def words(file):
    return {each.text for each in ElementTree.parse(file).findall(".//{*}text")}


def test_paths_hides_a_fact_and_says_where_an_entity_was_lost(attnio):
    fact = json.loads(attnio("paths", JAWS, "--json").out)["paths"][0]["steps"][0]["fact"]
    ran = attnio("paths", JAWS, "--without", fact, "--why-not", "Steven Spielberg")
    assert "directed_by" not in ran.out
    assert ran.out.splitlines()[-1].startswith("Steven Spielberg has no fact to walk")
    assert "directed_by" in attnio("paths", JAWS).out
    assert attnio("paths", JAWS, "--without", "Jaws").status == 1


def test_paths_writes_both_files_or_neither_and_overwrites_only_if_told(attnio):
    Path("a.html").write_text("mine")
    both = ("paths", JAWS, "--svg", "a.svg", "--html", "a.html")
    assert "--overwrite" in attnio(*both).err
    assert (Path("a.svg").exists(), Path("a.html").read_text()) == (False, "mine")
    assert attnio("paths", JAWS, "--svg", "b", "--html", "b", "--overwrite").status == 1

    assert attnio(*both, "--overwrite").out == attnio("paths", JAWS).out
    assert {"Jaws", "directed by →", "Steven Spielberg"} <= words("a.svg")
    assert JAWS in Path("a.html").read_text(encoding="utf-8")


def test_eval_compares_models_without_a_switch_and_draws_them(attnio, home):
    shutil.copytree(SHIPPED_FOLDER, home / "models" / "twin")
    alone = json.loads(attnio(*EVAL, "--json", "--plot", "alone.png").out)
    both = (*EVAL, "--model", "shipped", "--model", "twin")

    assert json.loads(attnio(*both, "--json").out) == {"shipped": alone, "twin": alone}
    assert attnio(*both, "--plot", "both.svg").out.split()[:3] == ["Measure", "shipped", "twin"]
    assert {"shipped", "twin", "The right path (path@k)"} <= words("both.svg")
    assert Path("alone.png").read_bytes().startswith(b"\x89PNG")
    assert not (home / "models" / ".active").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--model", "tuned"), "Choose shipped."),
        (("--model", "../models"), "No ranker is named"),
        (("--plot", "films.csv"), ".svg, .png or .pdf"),
        (("--plot", "nowhere/a.png"), "can't be written"),
    ],
)
def test_eval_refuses_a_model_or_a_plot_that_cannot_be(attnio, options, message):
    ran = attnio(*EVAL, *options)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


def test_training_draws_the_losses_that_it_printed_and_says_where(attnio, home, monkeypatch):
    monkeypatch.setattr(phrasing, "COMMON_WORDS", 1_000)
    monkeypatch.setattr(run, "FEWEST_MADE_UP", 20)
    ran = attnio("train", "asked.jsonl", "--valid", "asked.jsonl", "--epochs", 2, "--name", "own")
    folder = home / "models" / "own"

    assert str(folder / "curves.svg") in ran.err
    assert {"Training own", "training", "held out"} <= words(folder / "curves.svg")
    losses = json.loads((folder / "curves.json").read_text())
    assert len(losses["trained"]) == 2
    for trained, held_out in zip(losses["trained"], losses["held_out"], strict=True):
        assert f"loss {trained:.3f}, held out {held_out:.3f}" in ran.err
