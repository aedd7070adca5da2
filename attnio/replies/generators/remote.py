"""A model on an OpenAI-compatible server, such as vLLM, Ollama or llama.cpp."""

import asyncio
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import httpx
from pydantic import BaseModel, Field, ValidationError

from attnio.replies.brief import Brief
from attnio.replies.generators.on_demand import WrongSettingError
from attnio.replies.generators.prompt import Prompt, prompts, reply_in
from attnio.replies.generators.setting import TIMEOUT, public_name
from graph_store.errors import UnavailableError

REPLY_TOKENS = 1_024
"""Far more than a reply needs, since a reasoning model's thoughts count too."""
MAX_RESPONSE = 2**20

_PROMPT_REFUSED = (400, 413, 422)
_SETTING_AT_FAULT = {
    **dict.fromkeys((301, 302, 303, 307, 308), "Set ATTNIO_GENERATOR_URL to where it redirects."),
    **dict.fromkeys((401, 403), "Check ATTNIO_GENERATOR_KEY."),
    **dict.fromkeys((404, 405), "Check the model's name, and the URL, which often ends in /v1."),
}

log = logging.getLogger("attnio")


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class RemoteGenerator:
    """No message quotes the server, which may echo the key or the dialogue."""

    def __init__(
        self, model: str, url: str, key: str | None = None, timeout: float = TIMEOUT
    ) -> None:
        self.name = public_name(model)
        self._model, self._timeout = model, timeout
        self._url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._headers = {"Accept-Encoding": "identity"}  # So that the bytes read are all there is.
        if key:
            self._headers["Authorization"] = f"Bearer {key}"
        self._tls = httpx.create_ssl_context()

    def candidates(self, brief: Brief) -> Iterator[str]:
        deadline = monotonic() + self._timeout
        for prompt in prompts(brief):
            status, body = self._post_within(deadline - monotonic(), prompt)
            if status in _PROMPT_REFUSED:
                # One user's dialogue, too long or filtered, mustn't pause the server for all.
                log.warning("%s", self._said(f"refused a prompt, with status {status}."))
                continue
            choice = self._choice(status, body)
            finished = choice.finish_reason != "length"
            if reply := reply_in(choice.message.content or "", brief, finished=finished):
                yield reply

    def _choice(self, status: int, body: bytes) -> _Choice:
        if advice := _SETTING_AT_FAULT.get(status):
            raise WrongSettingError(self._said(f"answered {status}. {advice}"))
        if status != 200:
            raise UnavailableError(self._said(f"answered {status}."))
        try:
            return _Completion.model_validate_json(body).choices[0]
        except ValidationError:
            raise WrongSettingError(self._said("sent no chat completion. Check the URL.")) from None

    def _post_within(self, seconds: float, prompt: Prompt) -> tuple[int, bytes]:
        """httpx times each read, so a server could trickle for ever. A task can be cancelled."""
        # A thread of its own, since the caller's may already run an event loop.
        thread = ThreadPoolExecutor(1)
        exchange = thread.submit(asyncio.run, asyncio.wait_for(self._post(prompt), seconds))
        thread.shutdown(wait=False)
        try:
            return exchange.result(seconds)
        except TimeoutError:
            raise UnavailableError(self._said(f"didn't answer in {self._timeout:g} s.")) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            cause = type(error).__name__
            raise UnavailableError(self._said(f"can't be reached ({cause}).")) from None

    async def _post(self, prompt: Prompt) -> tuple[int, bytes]:
        ask = {
            "model": self._model,
            "messages": prompt,
            "max_tokens": REPLY_TOKENS,
            "temperature": 0,
            "stream": False,
        }
        # With no proxy from the environment and no redirect, only this address sees the request.
        client = httpx.AsyncClient(
            verify=self._tls, trust_env=False, follow_redirects=False, timeout=None
        )
        async with client, client.stream("POST", self._url, json=ask, headers=self._headers) as got:
            body = bytearray()
            async for block in got.aiter_raw():
                body += block
                if len(body) > MAX_RESPONSE:
                    raise UnavailableError(self._said(f"sent over {MAX_RESPONSE >> 20} MiB."))
            return got.status_code, bytes(body)

    def _said(self, what: str) -> str:
        return f"The server of {self.name}, at {self._url}, {what}"
