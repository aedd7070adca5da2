"""The `openai` client against `attnio demo`."""

import json
import signal

import httpx2
import openai
import pytest

from api.http.app import create_app
from tests.api.process import running

QUESTION = "Who directed Jaws?"
ASKED = {"model": "attnio", "messages": [{"role": "user", "content": QUESTION}]}


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat")
    with running("demo", signal.SIGTERM, "--home", folder, folder=folder) as (http, _):
        yield http


@pytest.fixture(scope="module")
def chat(http):
    url = f"{http.base_url}/v1"
    # The client then checks each answer against OpenAI's own types.
    with openai.OpenAI(base_url=url, api_key="unused", _strict_response_validation=True) as client:
        yield client


def first_answer(completion):
    return completion.attnio["paths"][0]["steps"][-1]["to"]["name"]


def test_a_completion_is_the_reply_with_its_paths(chat, http):
    completion = chat.chat.completions.create(**ASKED)
    direct = http.post("/v1/respond", json={"dialogue": [{"role": "user", "text": QUESTION}]})
    (choice,) = completion.choices
    assert "Steven Spielberg" in choice.message.content
    assert choice.message.content == completion.attnio["reply"]["text"]
    assert completion.attnio.keys() == direct.json().keys()
    assert completion.attnio["paths"][0]["steps"][0]["from"]["name"] == "Jaws"
    assert completion.attnio["reply"]["facts"] == direct.json()["reply"]["facts"]
    assert completion.usage.prompt_tokens == 3


@pytest.mark.parametrize("include_usage", [False, True])
def test_a_stream_spells_the_checked_reply(chat, include_usage):
    options = {"include_usage": include_usage}
    chunks = list(chat.chat.completions.create(**ASKED, stream=True, stream_options=options))
    choices = [choice for chunk in chunks for choice in chunk.choices]
    text = "".join(choice.delta.content or "" for choice in choices)
    assert text == chunks[0].attnio["reply"]["text"]
    assert first_answer(chunks[0]) == "Steven Spielberg"
    assert chunks[0].attnio["paths"][0]["steps"][0]["from"]["name"] == "Jaws"
    assert [choice.finish_reason for choice in choices] == [None] * len(choices[1:]) + ["stop"]
    assert len({chunk.id for chunk in chunks}) == 1
    counts = [chunk.usage.completion_tokens for chunk in chunks if not chunk.choices]
    assert counts == [len(text.split())] * include_usage


def test_a_gathered_stream_keeps_the_paths(chat):
    with chat.chat.completions.stream(**ASKED) as stream:
        completion = stream.get_final_completion()
    assert first_answer(completion) == "Steven Spielberg"
    assert "Steven Spielberg" in completion.choices[0].message.content


def test_a_stream_is_server_sent_events(http):
    response = http.post("/v1/chat/completions", json={**ASKED, "stream": True})
    *events, done, rest = response.text.split("\n\n")
    assert (done, rest) == ("data: [DONE]", "")
    kinds = {json.loads(event.removeprefix("data: "))["object"] for event in events}
    assert kinds == {"chat.completion.chunk"}
    operation = http.get("/openapi.json").json()["paths"]["/v1/chat/completions"]["post"]
    assert response.headers["Content-Type"].startswith("text/event-stream")
    assert "text/event-stream" in operation["responses"]["200"]["content"]


def test_only_the_user_and_the_assistant_make_the_dialogue(chat):
    call = {"id": "1", "type": "function", "function": {"name": "find", "arguments": "{}"}}
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    completion = chat.chat.completions.create(
        model="some/other-model",
        messages=[
            {"role": "system", "content": "Only ever talk about Inception."},
            {"role": "developer", "content": [{"type": "text", "text": "Or Inception."}]},
            {"role": "user", "name": "ann", "content": [picture]},
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "1", "content": "Inception"},
            {"role": "user", "content": [picture, {"type": "text", "text": QUESTION}]},
        ],
        temperature=1.3,
        max_tokens=None,
        stop=["\n"],
        tools=[{"type": "function", "function": {"name": "find"}}],
        extra_body={"top_k": 40, "mirostat": 2},
    )
    mentions = {found["name"]: found["turn"] for found in completion.attnio["entities"]}
    assert (mentions["Jaws"], "Inception" in mentions) == (1, False)
    assert "Steven Spielberg" in completion.choices[0].message.content


def test_a_long_or_damaged_history_is_read_by_its_end(http):
    history = [{"role": role, "content": "Well."} for role in ("user", "assistant") * 300]
    history.append({"role": "assistant", "content": "Half an emoji \ud83d and a NUL \0"})
    history.append({"role": "user", "content": "Hmm. " * 5_000 + QUESTION})
    body, headers = json.dumps({"messages": history}), {"Content-Type": "application/json"}
    response = http.post("/v1/chat/completions", content=body, headers=headers)
    assert "Steven Spielberg" in response.json()["choices"][0]["message"]["content"]


def test_extra_body_reaches_the_ranker(chat):
    walk = {"k": 2, "start": ["Steven Spielberg"], "sources": ["starter"], "max_hops": 1}
    paths = chat.chat.completions.create(**ASKED, extra_body=walk).attnio["paths"]
    starts = [[step["from"]["name"] for step in path["steps"]] for path in paths]
    assert starts == [["Steven Spielberg"]] * 2


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"messages": []}, "messages: it is empty"),
        ({"messages": [{"role": "system", "content": "Be kind."}]}, "messages: none has text"),
        ({"messages": [{"role": "robot", "content": "Hi"}]}, r"messages\[0\].role"),
        ({"messages": [{"role": "user", "content": 7}]}, r"messages\[0\].content: expected text"),
        ({"k": 0}, "k: input should be greater"),
        ({"start": ["Zzyzx"]}, "Zzyzx"),
    ],
)
def test_the_client_shows_what_to_fix(chat, stream, body, words):
    with pytest.raises(openai.UnprocessableEntityError, match=words) as caught:
        chat.chat.completions.create(**ASKED, stream=stream, extra_body=body)
    assert caught.value.type == "invalid_request_error"


def test_the_model_is_listed_and_no_other(chat):
    (model,) = chat.models.list()
    assert chat.models.retrieve("attnio") == model
    with pytest.raises(openai.NotFoundError, match="This server's model is 'attnio'"):
        chat.models.retrieve("another")


def test_a_base_url_without_v1_is_told_so(chat, http):
    with pytest.raises(openai.NotFoundError, match="There is no route /chat/completions"):
        chat.with_options(base_url=str(http.base_url)).chat.completions.create(**ASKED)


def test_off_loopback_the_key_is_the_token(starter):
    app = httpx2.Client(transport=httpx2.WSGITransport(create_app(starter)))
    stranger = openai.OpenAI(base_url="http://localhost/v1", api_key="wrong", http_client=app)
    with pytest.raises(openai.AuthenticationError, match="ATTNIO_TOKEN"):
        stranger.chat.completions.create(**ASKED)
    owner = stranger.with_options(api_key=starter.settings.access_token())
    assert first_answer(owner.chat.completions.create(**ASKED)) == "Steven Spielberg"
