"""Curation through HTTP and the commands, down to the next answer."""

import json
from contextlib import ExitStack

import pytest

from api.http.app import create_app
from attnio import AttnIO
from attnio.starter import STARTER

JAWS = {"dialogue": [{"role": "user", "text": "Who directed Jaws?"}]}
FACT = ("Jaws", "directed_by", "Steven Spielberg")


def signed_in(io):
    client = create_app(io).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {io.settings.access_token()}"
    return client


def first_step(client, body=JAWS):
    return client.post("/v1/paths", json=body).json["paths"][0]["steps"][0]


@pytest.fixture
def curator(home):
    with AttnIO(generator="plain") as io:
        io.load(STARTER)
        yield signed_in(io)


def test_each_worker_on_one_neo4j_answers_with_the_others_edits(home, neo4j_url):
    with ExitStack() as stack:
        workers = [stack.enter_context(AttnIO(db=neo4j_url, generator="plain")) for _ in "ab"]
        workers[0].load(STARTER)
        one, other = map(signed_in, workers)
        fact = first_step(other)["fact"]

        made = one.patch(f"/v1/facts/{fact}", json={"tail": "Zelda Quarn"}).json
        answer = other.post("/v1/respond", json=JAWS).json
        assert (answer["revision"], answer["reply"]["facts"]) == (made["revision"], made["facts"])
        assert "Zelda Quarn" in answer["reply"]["text"]

        assert other.post(f"/v1/changes/{made['change']}/undo").status_code == 200
        assert first_step(one)["fact"] == fact


def test_a_new_fact_is_linked_ranked_retracted_and_restored(curator):
    fact = {"head": "Zorblax Rising", "relation": "narrated_by", "tail": "Zelda Quarn"}
    asked = {"dialogue": [{"role": "user", "text": "who narrated zorblax rising?"}]}

    added = curator.post("/v1/facts", json=fact | {"why": "new release", "who": "desk 3"}).json
    assert first_step(curator, asked)["fact"] == added["facts"][0]
    route = f"/v1/facts/{added['facts'][0]}"
    retracted = curator.delete(f"{route}?why=cancelled").json
    assert curator.post("/v1/paths", json=asked).json["paths"] == []
    assert curator.get(route).json["status"] == "retracted"

    refused = curator.post(f"/v1/changes/{added['change']}/undo")
    assert (refused.status_code, refused.json["change"]) == (409, retracted["change"])
    assert curator.post(f"{route}/restore", json={"why": "back on"}).status_code == 200
    assert curator.patch(route, json={"weight": 3}).status_code == 200
    assert first_step(curator, asked)["weight"] == 3
    page = curator.get("/v1/changes?entity=Zelda Quarn&limit=3").json
    assert [each["why"] for each in page["changes"]] == ["", "back on", "cancelled"]
    [first] = curator.get(f"/v1/changes?entity=Zelda Quarn&before={page['next']}").json["changes"]
    assert (first["who"], first["why"]) == ("desk 3", "new release")


def test_entities_are_created_edited_and_merged(curator):
    [new] = curator.post("/v1/entities", json={"name": "The Shark Film"}).json["entities"]
    patch = {"name": "Shark Picture", "add_aliases": ["Bruce"], "add_types": ["classic"]}
    assert curator.patch(f"/v1/entities/{new}", json=patch).status_code == 200
    assert curator.post(f"/v1/entities/{new}/merge", json={"into": "Jaws"}).status_code == 200

    jaws = curator.get(f"/v1/entities/{new}").json
    assert (jaws["name"], jaws["types"][-1]) == ("Jaws", "classic")
    assert {"Bruce", "Shark Picture", "The Shark Film"} <= set(jaws["aliases"])
    curator.post("/v1/entities", json={"name": "Jaws", "own_id": "another"})
    refused = curator.post("/v1/facts", json={"head": "Jaws", "relation": "r", "tail": "x"})
    assert (refused.status_code, len(refused.json["ids"])) == (409, 2)


def test_a_dry_run_and_a_retry_change_nothing(curator):
    batch = {"edits": [{"op": "add", "head": "a", "relation": "r", "tail": "b"}]}
    fact = first_step(curator)["fact"]
    rehearsals = [
        curator.post("/v1/changes", json=batch | {"dry_run": True}),
        curator.post("/v1/changes?dry_run=true", json=batch),
        curator.delete(f"/v1/facts/{fact}", json={"dry_run": True}),
    ]
    assert [(each.json["change"], len(each.json["effects"])) for each in rehearsals] == [
        (None, 1)
    ] * 3
    for query, body, status in [
        ("?dryrun=true", {}, 422),
        ("", {"json": {"dryrun": True}}, 422),
        ("", {"data": {"dry_run": "true"}}, 415),
        ("", {"data": '{"dry_run": True}', "content_type": "application/json"}, 400),
        ("?dry_run=true", {"json": {"dry_run": False}}, 200),
    ]:
        assert curator.delete(f"/v1/facts/{fact}{query}", **body).status_code == status
    assert curator.get("/v1/stats").json["revision"] == 1

    once = {"Idempotency-Key": "7"}
    made = curator.post("/v1/changes", json=batch, headers=once).json
    curator.post(f"/v1/changes/{made['change']}/undo")
    again = curator.post("/v1/changes", json=batch | {"key": None}, headers=once).json
    assert (again["change"], again["changed"], again["revision"]) == (made["change"], False, 3)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"head": " "}, "head: it is blank"),
        ({"tail": 7}, "tail: "),
        ({"relation": "x" * 1001}, "1000 characters"),
        ({"head": "\u095b" * 600}, "normal form"),
        ({"weight": -1}, "weight: "),
        ({"head": "a\0"}, "NUL"),
        ({"head": "\ud800"}, "surrogate"),
        ({"wieght": 1}, "no such field"),
    ],
)
def test_a_bad_edit_says_what_is_wrong(starter, fields, words):
    body = {"head": "a", "relation": "r", "tail": "b"} | fields
    response = signed_in(starter).post("/v1/facts", json=body)
    assert response.status_code == 422
    assert words in response.json["detail"]
    assert "[key]" not in response.json["detail"]


def test_changes_go_to_another_store_as_a_file(attnio, tmp_path):
    attnio("load", STARTER)
    assert "Nothing was changed" in attnio("fact", "retract", *FACT, "--dry-run").out
    assert "live -> retracted" in attnio("fact", "correct", *FACT, "--tail", "Ann Zed").out
    attnio("entity", "merge", "Ann Zed", "Ridley Scott", "--why", "pen name", "--who", "desk 3")
    attnio("entity", "rename", "Jaws", "Jaws I")
    attnio("changes", "undo", "4")
    attnio("entity", "label", "Jaws", "--add-alias", "Bruce")
    attnio("relation", "word", "directed_by", "was made by")
    file = tmp_path / "changes.jsonl"
    file.write_text(attnio("changes", "export").out, encoding="utf-16")

    # The changes come first here, and still hold once the source is loaded.
    other = ("--home", tmp_path / "other")
    assert "Applied 6 changes" in attnio("changes", "apply", file, *other).out
    attnio("load", STARTER, *other)
    assert "Applied 0 changes; 6 already" in attnio("changes", "apply", file, *other).out

    for command in (("facts", "Bruce"), ("facts", "Jaws", "--retracted"), ("relations",)):
        assert attnio(*command, *other).out == attnio(*command).out
    assert "Ridley Scott" in attnio("facts", "Jaws", *other).out
    listed = json.loads(attnio("changes", "list", "--entity", "Ann Zed", "--json", *other).out)
    assert (listed["changes"][0]["who"], listed["changes"][0]["why"]) == ("desk 3", "pen name")


def test_a_file_with_a_bad_line_changes_nothing(curator):
    good = json.dumps({"op": "add", "head": "a", "relation": "r", "tail": "b"})
    for bad, status, words in [
        ('{"op": "retract"}', 422, "Line 2"),
        ('{"op": "add", ', 422, "line 2"),
        ('{"op": "rename", "entity": "Nobody", "name": "x"}', 404, "Change 2"),
    ]:
        response = curator.post("/v1/changes/import", data=f"{good}\n{bad}\n")
        assert (response.status_code, words in response.json["detail"]) == (status, True)
    assert curator.get("/v1/changes/export").data == b""
    assert curator.post("/v1/changes/import", data=good).json["applied"] == 1


def test_replayed_changes_mean_what_they_meant(home, tmp_path):
    file = tmp_path / "s.csv"
    file.write_text(
        "head,relation,tail,weight\nJaws,by,Stevn,5\nJaws,about,shark,1\n"
        "S.S.,made,Duel,1\nwomen,HasProperty,stupid,1\n"
    )
    with AttnIO() as here, AttnIO(tmp_path / "other") as there:
        here.load(file)
        there.curation.add("a", "r", "b", key="7")
        first = here.curation.correct(("Jaws", "by", "Stevn"), tail="Steven", key="7")
        for edit in (here.curation.retract, here.curation.restore):
            edit(("women", "HasProperty", "stupid"))
        for key in "ab":
            here.curation.merge("S.S.", "Steven", key=key)

        there.curation.import_changes(here.curation.export_changes())
        there.load(file)

        for name in ("Jaws", "Steven", "women"):
            assert there.facts(name).facts == here.facts(name).facts
        assert there.facts("women").facts[0].status == "withheld"
        walked = there.paths("Who is Jaws by?", sources="s", max_hops=1).paths
        assert first.facts[0] in {path.steps[0].fact for path in walked}
