import json
import time

import pytest
from flask import request
from hypothesis import given, settings
from hypothesis import strategies as st

from api.http.app import create_app
from api.http.bodies import MAX_BODY
from attnio import AttnIO


def said(text, role="user", **options):
    return {"dialogue": [{"role": role, "text": text}], **options}


def detail(response, status):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json.keys() == {"type", "title", "status", "detail"}
    assert response.json["status"] == status
    return response.json["detail"]


@pytest.mark.parametrize("route", ["/v1/paths", "/v1/respond"])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "dialogue: this field is required"),
        ({"dialogue": []}, "dialogue: it is empty"),
        (said(" \n"), "dialogue: it is empty"),
        ({"dialogue": ["Jaws"]}, "dialogue[0]: expected an object"),
        (said("Jaws", role="system"), "dialogue[0].role: input should be 'user' or 'assistant'"),
        (said("Jaws", k=0), "k: input should be greater than or equal to 1"),
        (said("Jaws", k=101), "k: input should be less than or equal to 100"),
        (said("Jaws", k="3"), "k: input should be a valid integer"),
        (said("Jaws", k=True), "k: input should be a valid integer"),
        (said("Jaws", max_hops=4), "max_hops: input should be less than or equal to 3"),
        (said("Jaws", top=3), "top: there is no such field"),
        (said("Jaws", start=["Zzyzx"]), "Zzyzx"),
        (said("Jaws", sources=["nowhere"]), "nowhere"),
        (said("Ja\ud800ws"), "dialogue[0].text: it holds a lone surrogate"),
        (said("Ja\0ws"), "dialogue[0].text: it holds a NUL"),
        (said("Jaws", start=["\udfff"]), "start[0]: it holds a lone surrogate"),
        (said("a" * 10_001), "at most 10000 characters"),
        (["Jaws"], "must be a JSON object"),
    ],
)
def test_a_bad_request_is_told_what_to_fix(client, route, body, words):
    assert words in detail(client.post(route, json=body), 422)


@pytest.mark.parametrize(
    ("data", "content_type", "status", "words"),
    [
        (b'{"dialogue": [', "application/json", 400, "line 1 column 15"),
        (b"", "application/json", 400, "isn't valid JSON"),
        (b'{"a": "\xff"}', "application/json", 400, "UTF-8"),
        (b"[" * 1_000_000, "application/json", 400, "nested"),
        (b"{}", None, 415, "Content-Type: application/json"),
        (b"{}", "text/plain", 415, "Content-Type: application/json"),
        (b" " * (MAX_BODY + 1), "application/json", 413, "4 MiB"),
    ],
    ids=["cut", "empty", "not-utf-8", "deep", "no-type", "wrong-type", "large"],
)
def test_a_body_that_cannot_be_read(client, data, content_type, status, words):
    assert words in detail(client.post("/v1/paths", data=data, content_type=content_type), status)


@pytest.mark.parametrize(
    ("route", "status", "words"),
    [
        ("/v2/paths", 404, "/openapi.json lists them"),
        ("/v1/entities/Nobody", 404, "Search for it by name"),
        ("/v1/entities/0123456789abcdef", 404, "0123456789abcdef"),
        ("/v1/entities/0123456789abcdef/facts", 404, "0123456789abcdef"),
        ("/v1/entities/0123456789abcdef/facts?after=2", 422, "after: expected the `next`"),
        ("/v1/entities", 422, "q: this field is required"),
        ("/v1/entities?q=%00", 422, "NUL"),
        ("/v1/entities?q=a&limit=many", 422, "limit"),
    ],
)
def test_a_bad_address(client, route, status, words):
    assert words in detail(client.get(route), status)


def test_a_wrong_method_names_the_right_one(client):
    response = client.get("/v1/paths")
    assert "Use POST" in detail(response, 405)
    assert "POST" in response.allow


def test_an_unreachable_database_gets_503_within_seconds(home, dead_database):
    with AttnIO(db=dead_database) as io:
        io.warm()
        client = create_app(io, loopback_host="127.0.0.1").test_client()
        started = time.monotonic()
        response = client.post("/v1/paths", json=said("Who directed Jaws?"))
        assert time.monotonic() - started < 10
        assert dead_database in detail(response, 503)
        assert dead_database not in detail(client.get("/readyz"), 503)
        assert client.get("/healthz").status_code == 200


def test_a_fault_is_logged_without_the_dialogue(starter, caplog):
    app = create_app(starter, loopback_host="127.0.0.1")
    app.before_request(lambda: {}[request.json["dialogue"][0]["text"]])
    response = app.test_client().post("/v1/paths", json=said("my diagnosis"))
    assert "diagnosis" not in detail(response, 500) + caplog.text
    assert "KeyError in POST /v1/paths" in caplog.text


TEXTS = st.lists(
    st.text(st.characters(exclude_categories=())) | st.sampled_from(["Jaws", "he", "1984", "'s"]),
    max_size=4,
).map(" ".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)
TURNS = st.fixed_dictionaries({"role": st.sampled_from(["user", "assistant"]), "text": TEXTS})
QUERIES = st.fixed_dictionaries(
    {"dialogue": st.lists(TURNS, min_size=1, max_size=4)},
    optional={
        "k": st.integers(1, 100),
        "max_hops": st.integers(1, 3),
        "start": st.lists(TEXTS, max_size=2),
        "sources": st.lists(st.just("starter") | TEXTS, max_size=2),
    },
)
FIELDS = st.sampled_from(["dialogue", "k", "max_hops", "start", "sources"]) | TEXTS
SPOILED = st.builds(lambda query, field, value: {**query, field: value}, QUERIES, FIELDS, VALUES)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given((QUERIES | SPOILED | VALUES).map(json.dumps) | st.binary())
def test_no_body_gives_a_500(client, body):
    response = client.post("/v1/respond", data=body, content_type="application/json")
    assert response.status_code in (200, 400, 422)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.text())
def test_no_search_gives_a_500(client, text):
    assert client.get("/v1/entities", query_string={"q": text}).status_code in (200, 422)
