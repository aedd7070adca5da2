import re

import jsonschema
import pytest

from api.http.access import READS_BY_POST
from api.http.app import create_app
from attnio import AttnIO
from attnio.starter import STARTER

JAWS = {"dialogue": [{"role": "user", "text": "Who directed Jaws?"}]}


@pytest.fixture(params=["embedded", "neo4j"])
def empty(request, home):
    db = request.getfixturevalue("neo4j_url") if request.param == "neo4j" else None
    with AttnIO(db=db) as io:
        yield io


def test_the_main_job(empty):
    client = create_app(empty, loopback_host="127.0.0.1").test_client()
    assert client.get("/readyz").status_code == 200
    assert client.post("/v1/paths", json=JAWS).json["paths"] == []

    empty.load(STARTER)
    ranking = client.post("/v1/paths", json=JAWS).json
    response = client.post("/v1/respond", json=JAWS).json

    (step,) = ranking["paths"][0]["steps"]
    walked = step["from"]["name"], step["relation"], step["reverse"], step["to"]["name"]
    assert walked == ("Jaws", "directed_by", False, "Steven Spielberg")
    reply = response.pop("reply")
    assert "Steven Spielberg" in reply["text"]
    assert reply["facts"] == [step["fact"]]
    assert response.keys() == ranking.keys()
    assert [p["text"] for p in response["paths"]] == [p["text"] for p in ranking["paths"]]


def test_options_reach_the_ranker(client):
    body = {**JAWS, "k": 2, "start": ["Steven Spielberg"], "sources": ["starter"], "max_hops": 1}
    paths = client.post("/v1/paths", json=body).json["paths"]
    starts = [[step["from"]["name"] for step in path["steps"]] for path in paths]
    assert starts == [["Steven Spielberg"]] * 2


def test_a_dialogue_that_names_nothing_gets_a_reply_and_no_paths(client):
    body = {"dialogue": [{"role": "assistant", "text": "Zzyzx qwfp?"}]}
    response = client.post("/v1/respond", json=body).json
    assert response["paths"] == response["reply"]["facts"] == []
    assert response["reply"]["text"]


def test_search_leads_to_an_entity_and_all_its_facts(client):
    found = client.get("/v1/entities?q=steven spiel").json["entities"][0]
    assert found["name"] == "Steven Spielberg"
    assert client.get(f"/v1/entities/{found['id']}").json == found

    route = f"/v1/entities/{found['id']}/facts?limit=2"
    pages = [client.get(route).json]
    while pages[-1]["next"]:
        pages.append(client.get(f"{route}&after={pages[-1]['next']}").json)
    facts = [fact for page in pages for fact in page["facts"]]
    assert len(pages) > 1
    assert len(facts) == len({fact["id"] for fact in facts}) == found["degree"]
    assert ("Jaws", "directed_by") in {(fact["head"]["name"], fact["relation"]) for fact in facts}


def test_every_route_answers_as_the_openapi_document_says(home):
    with AttnIO.demo(generator="plain") as io:
        client = create_app(io, loopback_host="127.0.0.1").test_client()
        token = {"Authorization": f"Bearer {io.settings.access_token()}"}
        document = client.get("/openapi.json").json
        jaws = client.get("/v1/entities?q=Jaws").json["entities"][0]["id"]
        known = {"models": "attnio", "entities": jaws, "changes": "1"}
        known["facts"] = io.facts(jaws).facts[0].id
        statuses = set()
        for path, method, operation in _operations(document):
            name = known.get(path.split("/")[2] if "{" in path else "", "0" * 16)
            good, bad = (re.sub("{.*}", each, path) for each in (name, "0" * 16))
            body = {"messages": [{"role": "user", "content": "Jaws?"}]} if "chat" in path else JAWS
            query = _required(operation)
            responses = [
                client.open(good, method=method, json=body, query_string=query, headers=token),
                client.open(bad, method=method, json={}, query_string={"limit": 0}, headers=token),
                client.open(bad, method=method, data="?", headers=token),
                client.open(good, method=method, headers={"Origin": "null"}),
            ]
            if operation.get("security") == [{"token": []}]:
                assert client.open(good, method=method).status_code == 401, path
            else:
                assert responses[0].status_code == 200, path
                assert method == "get" or path in READS_BY_POST
            for response in responses:
                content = operation["responses"][str(response.status_code)]["content"]
                schema = content[response.mimetype]["schema"]
                if response.is_json:
                    jsonschema.validate(
                        response.json, schema | {"components": document["components"]}
                    )
                statuses.add(response.status_code)
                response.close()
    assert statuses >= {200, 403, 404, 415, 422}


def test_the_document_lists_every_route(client):
    rules = client.application.url_map.iter_rules()
    paths = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in rules}
    assert {"/", "/page/{name}", *client.get("/openapi.json").json["paths"]} == paths


def _operations(document):
    """Reads first, so that what they read is still there."""
    every = [(path, *each) for path, both in document["paths"].items() for each in both.items()]
    return sorted(every, key=lambda each: each[2].get("security") == [{"token": []}])


def _required(operation):
    parameters = operation.get("parameters", ())
    return {
        each["name"]: "Jaws" for each in parameters if each["required"] and each["in"] == "query"
    }
