import stat

import pytest

from api import wsgi
from api.http.app import create_app
from attnio import AttnIO

JAWS = {"dialogue": [{"role": "user", "text": "Who directed Jaws?"}]}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_off_loopback_only_the_page_and_health_are_open(starter):
    app = create_app(starter)
    open_routes = {
        rule.rule
        for rule in app.url_map.iter_rules()
        for method in rule.methods
        if app.test_client().open(rule.rule, method=method).status_code != 401
    }
    assert open_routes == {"/", "/page/<path:name>", "/healthz", "/readyz"}


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é", "Basic {}", "{}"])
def test_a_wrong_token_gets_401(starter, header):
    token = starter.settings.access_token()
    client = create_app(starter).test_client()
    response = client.get("/v1/stats", headers={"Authorization": header.format(token)})
    assert (response.status_code, response.mimetype) == (401, "application/problem+json")
    assert response.headers["WWW-Authenticate"] == "Bearer"
    assert token not in response.text


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_a_new_write_route_needs_the_token_even_on_loopback(starter, method):
    app = create_app(starter, loopback_host="127.0.0.1")
    app.add_url_rule("/v1/things", "things", lambda: "written", methods=[method])
    write = {"path": "/v1/things", "method": method, "json": {}}
    assert app.test_client().open(**write).status_code == 401
    headers = bearer(starter.settings.access_token())
    assert app.test_client().open(**write, headers=headers).text == "written"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, 200),
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
    ],
)
def test_another_site_cannot_read_a_loopback_server(client, headers, status):
    assert client.get("/v1/stats", headers=headers).status_code == status


def test_a_proxy_with_the_token_may_keep_its_own_host(starter, client):
    headers = {"Host": "graph.example", **bearer(starter.settings.access_token())}
    assert client.post("/v1/paths", json=JAWS, headers=headers).status_code == 200


def test_a_generated_token_is_kept_for_its_owner_alone(home):
    token = AttnIO().settings.access_token()
    assert len(token) >= 32
    assert (home / "token").read_text().strip() == token == AttnIO().settings.access_token()
    assert stat.S_IMODE((home / "token").stat().st_mode) == 0o600


def test_under_another_server_reads_need_the_token_that_was_set(home, monkeypatch):
    monkeypatch.setenv("ATTNIO_TOKEN", "sesame")
    client = wsgi.create_app().test_client()
    assert client.get("/v1/stats").status_code == 401
    assert client.get("/v1/stats", headers=bearer("sesame")).json["facts"] == 0
    assert not (home / "token").exists()
