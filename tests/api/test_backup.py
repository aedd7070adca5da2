import json
import shutil
import signal

import pytest

from api.http.app import create_app
from attnio import AttnIO
from attnio.registry import SHIPPED_FOLDER
from tests.api.process import running
from tests.fixtures.make import QUESTION, check, fill


def bearer(io):
    return {"Authorization": f"Bearer {io.settings.access_token()}"}


@pytest.mark.parametrize("route", ["/v1/backup", "/v1/feedback"])
@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_what_holds_dialogues_needs_the_token_even_on_loopback(starter, client, route, method):
    assert client.open(route, method=method).status_code == 401
    with client.open(route, method=method, headers=bearer(starter)) as response:
        assert response.status_code == 200


def test_a_downloaded_backup_uploads_to_another_server(tmp_path):
    with AttnIO(tmp_path / "old", "") as old, AttnIO(tmp_path / "new", "") as new:
        fill(old)
        with create_app(old).test_client().get("/v1/backup", headers=bearer(old)) as response:
            assert response.mimetype == "application/zip"
            file = response.data
        client = create_app(new, loopback_host="127.0.0.1").test_client()

        def post(content, query=""):
            return client.post(f"/v1/restore{query}", data=content, headers=bearer(new))

        assert client.post("/v1/restore", data=file).status_code == 401
        assert post(file[:-50]).status_code == 422
        assert post(file, "?dry_run=true").status_code == 422
        assert post(file).json["facts"] == 5
        assert post(file).status_code == post(file, "?force=false").status_code == 409
        assert post(file, "?force=true").json["revision"] == 11
        check(new)


def test_the_commands_say_what_is_wrong(attnio):
    assert "absent.zip can't be opened" in attnio("restore", "absent.zip").err
    assert "not a file" in attnio("backup", ".", "--force").err
    assert attnio("backup", "empty.zip").status == 0
    assert "--force" in attnio("backup", "empty.zip").err
    assert "Restored 0 facts" in attnio("restore", "empty.zip").out


def test_the_commands_work_while_serving_and_the_next_answer_follows(attnio, home):
    with AttnIO() as io:
        fill(io)
        shutil.copytree(SHIPPED_FOLDER, io.settings.models / "ours")
        io.use_model("ours")
    asked = {"dialogue": [{"role": "user", "text": QUESTION}]}
    with running("serve", signal.SIGTERM, "--generator", "plain") as (http, _):
        before = http.post("/v1/paths", json=asked).json()
        assert "Isla Marsh" in str(before)
        assert json.loads(attnio("backup", "kept.zip", "--json").out)["models"] == ["ours"]
        attnio("unload", "coast")
        attnio("models", "use", "shipped")
        shutil.rmtree(home / "models" / "ours")
        assert attnio("restore", "kept.zip").status == 1
        assert "Isla Marsh" not in str(http.post("/v1/paths", json=asked).json()["paths"])

        assert attnio("restore", "kept.zip", "--force").status == 0

        assert http.post("/v1/paths", json=asked).json() == before | {"revision": 11}
    assert [m.active for m in AttnIO().models() if m.name == "ours"] == [True]
