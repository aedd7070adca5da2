"""The review queue through HTTP and the commands."""

import json
import sys
from io import BytesIO, TextIOWrapper

import pytest

from api.http.app import create_app
from attnio import AttnIO
from attnio.review.items import MAX_TEXT
from attnio.starter import STARTER
from tests.attnio.review.films import FACTS, FAULTS, TWIN, load

TEXT = "Jaws was directed by Steven Spielberg. Steven Spielberg was born in Zorbton."


@pytest.fixture
def io(home):
    with AttnIO() as io:
        load(io, FACTS + FAULTS)
        yield io


@pytest.fixture
def curator(io):
    client = create_app(io, loopback_host="127.0.0.1").test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {io.settings.access_token()}"
    return client


def first(client, kind):
    return client.get("/v1/review", query_string={"kind": kind}).json["items"][0]


def test_items_are_listed_decided_and_undone_over_http(curator):
    page = curator.get("/v1/review?limit=1").json
    assert curator.get("/v1/review", query_string={"after": page["next"]}).json["items"]
    pair, clash = first(curator, "duplicate"), first(curator, "contradiction")

    body = {"fact": clash["facts"][1]["id"], "why": "checked"}
    rejected = curator.post(f"/v1/review/{clash['id']}/reject", json=body).json
    assert curator.get(f"/v1/facts/{body['fact']}").json["status"] == "retracted"
    refused = curator.post(f"/v1/review/{clash['id']}/accept")
    assert (refused.status_code, refused.json["change"]) == (409, rejected["change"])

    assert curator.post(f"/v1/review/{pair['id']}/accept?dry_run=true").json["change"] is None
    merged = curator.post(f"/v1/review/{pair['id']}/accept").json
    assert curator.get("/v1/review").json["counts"]["duplicate"] == 0
    curator.post(f"/v1/changes/{merged['change']}/undo")
    assert first(curator, "duplicate")["id"] == pair["id"]


def test_bad_requests_are_refused_and_change_nothing(io, curator):
    reject, revision = f"/v1/review/{first(curator, 'misfit')['id']}/reject", io.stats().revision
    for query in ("kind=odd", "limit=0", "after=x"):
        assert curator.get(f"/v1/review?{query}").status_code == 422
    for body in ({"fatc": "x"}, {"fact": "0" * 16}, []):
        assert curator.post(reject, json=body).status_code == 422
    assert curator.post(reject, data="{").status_code == 415
    assert curator.post("/v1/review/nothing/accept").status_code == 404
    for body in ({}, {"text": ""}, {"text": "a" * (MAX_TEXT + 1)}):
        assert curator.post("/v1/proposals", json=body).status_code == 422
    del curator.environ_base["HTTP_AUTHORIZATION"]
    assert curator.post(reject).status_code == 401
    assert curator.post("/v1/proposals", json={"text": TEXT}).status_code == 401
    assert io.stats().revision == revision


def test_text_becomes_proposals_and_an_accepted_one_a_fact(io, curator):
    io.load(STARTER)
    stats = io.stats()
    curator.post("/v1/proposals?dry_run=true", json={"text": TEXT})
    assert io.stats() == stats
    found = curator.post("/v1/proposals", json={"text": TEXT}).json["proposals"]
    assert [each["outcome"] for each in found] == ["known", "queued"]
    assert io.stats().facts == stats.facts
    item = first(curator, "proposal")
    assert item["proposal"]["sentence"] == "Steven Spielberg was born in Zorbton."
    curator.post(f"/v1/review/{item['id']}/accept")
    assert [fact.head.name for fact in io.facts("Zorbton").facts] == ["Steven Spielberg"]


def test_the_commands_work_the_queue(io, attnio):
    io.close()
    listed = attnio("review", "list", "--kind", "duplicate").out
    assert f"accept: Merge “{TWIN}” into" in listed
    assert attnio("review", "accept", listed.split()[0]).out.startswith(f"Change 2: merge {TWIN}")
    [item] = json.loads(attnio("review", "list", "--kind", "misfit", "--json").out)["items"]
    assert "retract" in attnio("review", "reject", item["id"], "--why", "a town").out
    assert "Waiting: 1 contradiction, 1 offensive." in attnio("review", "list").out
    assert "no item" in attnio("review", "accept", "nothing").err


def test_the_command_proposes_from_its_input_and_refuses_a_long_file(attnio, home, monkeypatch):
    monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(TEXT.encode("utf-16"))))
    assert "Queued 2 proposals." in attnio("propose", "-").out
    assert "Waiting: 2 proposal" in attnio("review", "list").out
    (long := home.parent / "long.txt").write_text("So it is. " * MAX_TEXT)
    assert "long.txt: the text is over 50,000 characters" in attnio("propose", long).err
