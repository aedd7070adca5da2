"""Feedback over HTTP and on the command line."""

import io
import json
import sys
from pathlib import Path

from api.http.app import create_app
from attnio import AttnIO

TABLE = "head,relation,tail\nLola,starred_actors,Anouk Aimee\nLola,starred_actors,Marc Michel\n"


def test_a_mark_is_added_once_listed_and_removed_with_the_token(home, monkeypatch):
    monkeypatch.setenv("ATTNIO_TOKEN", "t" * 32)
    token = {"Authorization": f"Bearer {'t' * 32}"}
    with AttnIO() as service:
        client = create_app(service, loopback_host="127.0.0.1").test_client()
        [fact] = service.curation.add("Lola", "directed_by", "Agnes Varda").facts
        dialogue = [{"role": "user", "text": "Who directed Lola?"}]
        body = {"dialogue": dialogue, "facts": [fact], "rating": "bad", "wrong": [fact]}
        assert client.post("/v1/feedback", json=body).status_code == 401
        added = [client.post("/v1/feedback", json=body, headers=token).json for _ in range(2)]
        assert [each["changed"] for each in added] == [True, False]
        refused = client.post("/v1/feedback", json=body | {"rating": "meh"}, headers=token)
        assert refused.status_code == 422
        [mark] = client.get("/v1/feedback", headers=token).json["marks"]
        assert (mark["dialogue"], mark["who"], mark["facts"][0]["wrong"]) == (
            dialogue,
            "http",
            True,
        )
        removals = [client.delete(f"/v1/feedback/{mark['id']}", headers=token) for _ in range(2)]
        assert [each.status_code for each in removals] == [200, 404]


def test_commands_and_chat_mark_paths(attnio, monkeypatch):
    def marks():
        listed = json.loads(attnio("feedback", "list", "--json").out)["marks"]
        return {m["id"]: (m["rating"], m["facts"][0]["wrong"], len(m["dialogue"])) for m in listed}

    Path("a.csv").write_text(TABLE)
    attnio("load", "a.csv")
    typed = ["/good", "Hello", "/bad", "Who starred in Lola?", "/good", "/wrong", "/wrong 2"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed)))
    ran = attnio("chat", "--generator", "plain")
    assert "no such path" in ran.err
    assert "Say which" in ran.err
    assert sorted(marks().values()) == [("bad", True, 3), ("good", False, 3)]

    for mark in marks():
        assert attnio("feedback", "remove", mark).status == 0
    fact = json.loads(attnio("paths", "Lola", "--json").out)["paths"][0]["steps"][0]["fact"]
    assert "Marked good" in attnio("feedback", "add", "good", "Lola\x1b[2J", "--fact", fact).out
    assert list(marks().values()) == [("good", False, 1)]
    assert "Lola\\x1b[2J" in attnio("feedback", "list").out
