import os

import pytest

from attnio import AttnIO, InvalidInputError
from attnio.replies.generators.choosing import Generators

URL = "http://127.0.0.1:11434/v1"


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ATTNIO_")]:
        monkeypatch.delenv(name)


def names(**options):
    return [generator.name for generator in Generators(AttnIO(**options).settings).ordered]


def test_the_users_own_comes_first_and_the_plain_sentence_last(tmp_path):
    default = names()
    assert default[-1] == "plain"
    assert names(generator="tuned") == default
    assert names(generator="plain") == ["plain"]
    assert names(generator="org/model") == ["org/model", *default]
    assert names(generator="llama3.2:1b", generator_url=URL) == ["llama3.2:1b", *default]
    assert names(generator=tmp_path) == [tmp_path.name, *default]


def test_an_argument_wins_over_the_environment(monkeypatch):
    for name, value in {"": "big", "_URL": URL, "_KEY": "sesame\n", "_TIMEOUT": "2.5"}.items():
        monkeypatch.setenv(f"ATTNIO_GENERATOR{name}", value)
    chosen = AttnIO().settings.generator
    assert (chosen.model, chosen.url, chosen.key, chosen.timeout) == ("big", URL, "sesame", 2.5)
    assert "sesame" not in repr(AttnIO().settings)
    assert names(generator="plain") == ["plain"]
    assert AttnIO(generator_url="").settings.generator.url is None


def test_openais_variables_are_not_read(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    monkeypatch.setenv("OPENAI_API_KEY", "sesame")
    chosen = AttnIO(generator="small").settings.generator
    assert (chosen.url, chosen.key) == (None, None)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"generator": "./no-such-folder"}, "neither a folder nor a Hugging Face name"),
        ({"generator": "llama3.2:1b"}, "also set --generator-url"),
        ({"generator": "http://me:sesame@localhost/v1"}, "names a model"),
        ({"generator": "", "generator_url": URL}, "name the server's model"),
        ({"generator_url": "localhost:11434"}, "must be a URL"),
        ({"generator_url": "http://localhost:port/v1"}, "must be a URL"),
        ({"generator_url": "http://me:sesame@localhost/v1"}, "A key goes in"),
        ({"generator_url": "http://localhost/v1?key=sesame"}, "A key goes in"),
        ({"generator_key": "open sesame"}, "ASCII, with no spaces"),
        *(({"generator_timeout": bad}, "number of seconds") for bad in ("10s", "nan", 0, -1, 601)),
    ],
)
def test_a_malformed_setting_is_refused_at_once(options, words):
    with pytest.raises(InvalidInputError, match=words) as caught:
        AttnIO(**{"generator": "small", **options})
    assert "sesame" not in str(caught.value)
