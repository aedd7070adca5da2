import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from safetensors.numpy import load_file, save_file

import attnio
from attnio import AttnIO, InvalidInputError, NotFoundError, Turn, UnavailableError
from attnio.registry import SHIPPED_FOLDER


@pytest.fixture(scope="module")
def io(tmp_path_factory):
    with AttnIO.demo(tmp_path_factory.mktemp("home")) as demo:
        yield demo


def scores(ranking):
    return {tuple(step.fact for step in path.steps): path.probability for path in ranking.paths}


def alike(one, other):
    """The last digits depend on what is cached."""
    return scores(one) == pytest.approx(scores(other), abs=1e-5)


def test_a_dialogue_may_be_strings_dicts_or_turns(io):
    turns = [
        {"role": "assistant", "text": "Have you seen Jaws?"},
        {"role": "user", "text": "Who directed it?"},
    ]
    ranking = io.paths(turns)
    assert ranking.paths[0].steps[0].from_.name == "Jaws"
    assert alike(io.paths([turn["text"] for turn in turns]), ranking)
    assert alike(io.paths(tuple(Turn(**turn) for turn in turns)), ranking)
    assert alike(io.paths("Jaws?"), io.paths([Turn(role="user", text="Jaws?")]))


def test_one_start_or_source_needs_no_list(io):
    assert alike(
        io.paths("Who?", start="Jaws", sources="starter"), io.paths("Who?", start=["Jaws"])
    )


@pytest.mark.parametrize(
    ("dialogue", "options", "words"),
    [
        ("", {}, "dialogue: it is empty"),
        ([], {}, "dialogue: it is empty"),
        ([" ", "\t"], {}, "dialogue: it is empty"),
        (None, {}, "dialogue: input should be a valid list"),
        ([{"role": "bot", "text": "Hi"}], {}, "'user' or 'assistant'"),
        ([{"role": "user", "content": "Hi"}], {}, r"dialogue\[0\].text: this field is required"),
        (["Hi"] * 201, {}, "at most 200 items"),
        ("Hi", {"k": 2.5}, "k: "),
        ("Hi", {"start": []}, "start: it is empty"),
        ("Hi", {"start": "Zzyzx"}, "Zzyzx"),
    ],
)
def test_a_bad_value_says_what_to_fix(io, dialogue, options, words):
    with pytest.raises(InvalidInputError, match=words):
        io.respond(dialogue, **options)


def test_other_bad_values_raise_our_errors(io):
    with pytest.raises(InvalidInputError, match="given-start or text-only"):
        io.evaluate("test.csv", "oracle")
    with pytest.raises(InvalidInputError, match="Name the source"):
        io.load(["a.csv", "b.csv"])
    with pytest.raises(InvalidInputError, match="limit"):
        io.search("Jaws", limit=0)
    with pytest.raises(NotFoundError, match="Search for it by name"):
        io.facts("Nobody")


def test_a_last_page_that_is_exactly_full_has_no_next(io):
    jaws = io.search("Jaws").entities[0]
    page = io.facts(jaws.id, limit=jaws.degree)
    assert (len(page.facts), page.next) == (jaws.degree, None)


def test_threads_get_the_answers_that_one_caller_would(io):
    questions = ["Who directed Jaws?", "I like Steven Spielberg", "Who was in Jaws?"] * 3
    with ThreadPoolExecutor(4) as pool:
        replies = [response.reply for response in pool.map(io.respond, questions)]
    assert replies == [io.respond(question).reply for question in questions]


def test_a_model_chosen_elsewhere_answers_the_next_call(tmp_path):
    with AttnIO.demo(tmp_path) as io:
        for name in ("halved", "damaged"):
            shutil.copytree(SHIPPED_FOLDER, io.settings.models / name)
        (io.settings.models / "damaged" / "model.safetensors").write_bytes(b"")
        file = io.settings.models / "halved" / "model.safetensors"
        weights = load_file(file)
        save_file({k: w / 2 if w.ndim == 2 else w for k, w in weights.items()}, file)
        elsewhere = AttnIO(io.settings.home, db="")
        shipped = io.paths("I like Jaws")

        elsewhere.use_model("halved")
        assert not alike(io.paths("I like Jaws"), shipped)
        elsewhere.use_model("damaged")
        with pytest.raises(UnavailableError, match="damaged"):
            io.paths("I like Jaws")
        elsewhere.use_model("shipped")
        assert alike(io.paths("I like Jaws"), shipped)


def test_what_was_loaded_is_there_after_closing(tmp_path):
    file = tmp_path / "films.csv"
    file.write_text("head,relation,tail\nVagabond,directed_by,Agnes Varda\n")
    with AttnIO(tmp_path / "home", db="") as io:
        assert io.load(file).added == 1
    with AttnIO(tmp_path / "home", db="") as io:
        assert io.stats().sources == {"films": 1}
        assert io.unload("films").retracted == 1
        assert io.stats().facts == 0


def test_arguments_win_over_the_environment_and_secrets_stay_out_of_sight(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTNIO_HOME", str(tmp_path / "set"))
    monkeypatch.setenv("ATTNIO_DB", "bolt://localhost:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "sesame")
    monkeypatch.setenv("ATTNIO_TOKEN", "sesame")
    assert AttnIO().settings.home == tmp_path / "set"
    assert AttnIO().settings.store == "bolt://localhost:1"
    assert AttnIO(tmp_path, db="").settings.store == tmp_path / "graph"
    assert "sesame" not in repr(AttnIO().settings)
    with pytest.raises(InvalidInputError, match="NEO4J_PASSWORD") as refused:
        AttnIO(db="bolt://neo4j:sesame@localhost:1")
    assert "sesame" not in str(refused.value)


def test_exports_resolve_but_are_not_imported_with_the_package():
    assert [getattr(attnio, name).__name__ for name in attnio.__all__] == attnio.__all__
    code = "import sys, attnio; print(*{'pydantic', 'graph_store', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
