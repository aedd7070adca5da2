import gzip
import io
import json
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path
from threading import Thread

import pytest

from api.http.app import create_app
from attnio import AttnIO
from attnio.starter import STARTER


def table(name, *films):
    rows = "".join(f"{film},directed_by,Agnès Varda\n" for film in films)
    Path(name).write_text(f"head,relation,tail\n{rows}", encoding="utf-8")
    return name


def sources():
    with AttnIO() as service:
        return service.stats().sources


@pytest.fixture
def upstream(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_load_counts_facts_and_unload_retracts_them(attnio):
    assert attnio("load", table("a.csv", "Vagabond")).out == (
        "a: 1 fact added, 0 already present, 0 skipped.\n"
    )
    assert "2 facts added, 1 already" in attnio("load", table("b.csv", "Vagabond", "X", "Y")).out
    assert attnio("unload", "b").status == 0
    assert sources() == {"a": 1}


def test_replace_needs_a_source_and_keeps_the_union_of_its_files(attnio):
    attnio("load", table("all.csv", "A", "B", "C"), "--source", "films")
    files = table("a.csv", "A"), table("b.csv", "B")
    refused = attnio("load", *files, "--replace")
    assert refused.status == 1
    assert "--source" in refused.err
    assert "1 retracted" in attnio("load", *files, "--replace", "--source", "films").out
    assert sources() == {"films": 2}


def test_replacing_over_half_needs_yes(attnio):
    attnio("load", table("films.csv", "A", "B", "C"))
    replace = ("load", table("a.csv", "A"), "--replace", "--source", "films")
    assert "--yes" in attnio(*replace).err
    assert sources() == {"films": 3}
    assert attnio(*replace, "--yes").status == 0
    assert sources() == {"films": 1}


def test_a_bad_file_among_several_says_what_was_loaded(attnio):
    Path("bad.csv").write_text("head,relation,tail\nA,r,B\nC,r\n")
    files = table("a.csv", "A"), "bad.csv", table("c.csv", "C")

    together = attnio("load", *files, "--source", "films")
    assert together.err.endswith("Loaded: nothing.\nNot loaded: a.csv, bad.csv, c.csv.\n")
    assert sources() == {}

    apart = attnio("load", *files)
    assert apart.status == 1
    assert "bad.csv, line 3" in apart.err
    assert "Nothing was loaded" not in apart.err
    assert apart.err.endswith("Loaded: a.csv.\nNot loaded: bad.csv, c.csv.\n")
    assert sources() == {"a": 1}


def test_the_public_graphs_load_by_name(attnio, upstream, monkeypatch):
    Path("dialkg").write_text(
        "Jaws\tdirected_by\tSteven Spielberg\nSteven Spielberg\t~directed_by\tJaws\n"
    )
    rows = [("en/cat", 2.0), ("en/rock", 0.1), ("de/katze", 2.0)]
    assertions = "".join(
        f'/a/[]\t/r/IsA\t/c/{start}\t/c/en/pet\t{{"weight": {weight}}}\n' for start, weight in rows
    )
    Path("net").write_bytes(gzip.compress(assertions.encode()))
    monkeypatch.setenv("ATTNIO_OPENDIALKG_URL", f"{upstream}/dialkg")
    monkeypatch.setenv("ATTNIO_CONCEPTNET_URL", f"{upstream}/net")

    ran = attnio("load", "opendialkg", "conceptnet", "--language", "en", "--min-weight", 1)

    assert "conceptnet: 1 fact added, 0 already present, 2 skipped." in ran.out
    assert "1 skipped: other language" in ran.out
    assert "1 skipped: weight below 1" in ran.out
    assert sources() == {"opendialkg": 1, "conceptnet": 1}


def test_paths_prints_the_best_path_first_and_the_same_json_as_http(attnio):
    attnio("load", STARTER)
    lines = attnio("paths", "Who directed Jaws?").out.splitlines()
    assert lines[2].startswith("1 ")
    assert lines[2].endswith("Jaws -directed_by-> Steven Spielberg")

    printed = attnio("paths", "Seen it?", "Yes!", "--start", "Jaws", "-k", 3, "--json").out
    turns = [{"role": "assistant", "text": "Seen it?"}, {"role": "user", "text": "Yes!"}]
    with AttnIO() as service:
        client = create_app(service, loopback_host="127.0.0.1").test_client()
        served = client.post("/v1/paths", json={"dialogue": turns, "start": ["Jaws"], "k": 3})
    assert printed == f"{served.text}\n"


def test_an_empty_graph_gets_a_hint_beside_the_json(attnio):
    ran = attnio("paths", "Who directed Jaws?", "--json")
    assert json.loads(ran.out)["paths"] == []
    assert "attnio load" in ran.err


def test_names_cannot_drive_the_terminal(attnio):
    attnio("load", table("a.csv", "[/red]:smile:\x1b[2J\x9b"))
    printed = attnio("paths", "Tell me about Agnès Varda").out
    assert r"[/red]:smile:\x1b[2J\x9b" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


def test_chat_remembers_until_it_is_reset_and_outlives_a_bad_line(attnio, monkeypatch):
    attnio("load", table("a.csv", "Vagabond"))
    typed = ["I saw Vagabond", "Who made it?", "a\0", "/paths", "/new", "Who made it?", "/paths"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed)))
    ran = attnio("chat")
    remembered, forgotten = ran.out.split("No paths")
    assert "Agnès Varda" in remembered.splitlines()[1]
    assert "Vagabond -directed_by-> Agnès Varda" in remembered
    assert "The reply states 1 fact, and was written by" in remembered
    assert "no known entity" in forgotten
    assert "NUL" in ran.err
    assert ran.status == 0


def test_models_are_listed_and_chosen(attnio):
    assert attnio("models", "use", "shipped").status == 0
    assert attnio("models", "list").out.splitlines()[1].split()[:2] == ["*", "shipped"]


def test_settings_work_on_either_side_of_the_command(attnio, home):
    attnio("--home", "before", "load", table("a.csv", "A"))
    attnio("--home", "overruled", "load", "a.csv", "--home", "after")
    assert {path.name for path in Path().iterdir()} == {"a.csv", "before", "after"}
    assert "'tpu'" in attnio("models", "list", "--device", "tpu").err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["load", "missing.csv"], "missing.csv"),
        (["load", "a.csv", "--min-weight", "nan"], "min_weight"),
        (["load", "a.csv", "--home", "a.csv"], "is a file"),
        (["load", "a.csv", "--home", "a.csv/below"], "a.csv"),
        (["load", "a.csv", "--db", "graph.db"], "bolt://"),
        (["unload", "nothing"], "nothing"),
        (["paths", " "], "empty"),
        (["paths", "A", "-k", "0"], "k: "),
        (["paths", "A", "--start", "Zzyzx"], "Zzyzx"),
        (["models", "use", "best"], "best"),
        (["train", "missing.csv"], "missing.csv"),
        (["eval", "a.csv", "--protocol", "text-only"], "attnio load"),
    ],
)
def test_an_error_is_one_line_on_stderr(attnio, arguments, words):
    attnio("load", table("a.csv", "A"))
    ran = attnio(*arguments)
    (line,) = ran.err.splitlines()
    assert (ran.status, ran.out) == (1, "")
    assert line.startswith("Error: ")
    assert words in line


def test_version(attnio):
    assert attnio("--version").out == f"attnio {version('attnio')}\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"torch", "flask", "pydantic", "ladybug"}),
        (["load", STARTER], {"torch", "flask"}),
        (["models", "list"], {"torch", "flask", "ladybug"}),
    ],
)
def test_a_command_imports_only_what_it_needs(home, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "api", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not unwanted & imported
