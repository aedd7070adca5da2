"""A response as a chat completion, whole or as server-sent events."""

import re
from collections.abc import Iterator
from time import time
from typing import Any, Literal, Self
from uuid import uuid4

from pydantic import BaseModel, Field
from pydantic_core import to_json

from api.http.chat.models import MODEL
from attnio import Query, Response


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(BaseModel):
    index: int = 0
    message: AssistantMessage
    finish_reason: Literal["stop"] = "stop"
    logprobs: None = None


class Usage(BaseModel):
    """In words, since each model that a request passes through has its own tokens."""

    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class ChatCompletion(BaseModel):
    id: str = Field(default_factory=lambda: f"chatcmpl-{uuid4().hex}")
    object: Literal["chat.completion"] = "chat.completion"
    created: int = Field(default_factory=lambda: int(time()))
    model: str = MODEL
    choices: list[Choice]
    usage: Usage
    attnio: Response = Field(description="What `/v1/respond` gives, with the paths.")

    @classmethod
    def of(cls, query: Query, response: Response) -> Self:
        read = sum(len(turn.text.split()) for turn in query.dialogue)
        written = len(response.reply.text.split())
        return cls(
            choices=[Choice(message=AssistantMessage(content=response.reply.text))],
            usage=Usage(prompt_tokens=read, completion_tokens=written, total_tokens=read + written),
            attnio=response,
        )

    def events(self, *, with_usage: bool) -> Iterator[bytes]:
        """The reply has been checked whole, and is only then sent, word by word."""
        shared = self.model_dump(include={"id", "created", "model"})
        shared |= {"object": "chat.completion.chunk"} | ({"usage": None} if with_usage else {})
        # Clients that gather a stream keep the first chunk's extra fields.
        chunks = [_chunk({"role": "assistant", "content": ""}) | {"attnio": self.attnio}]
        words = re.findall(r"\s*\S+|\s+", self.attnio.reply.text)
        chunks += [*(_chunk({"content": word}) for word in words), _chunk({}, "stop")]
        if with_usage:
            chunks.append({"choices": [], "usage": self.usage})
        for chunk in chunks:
            yield b"data: %b\n\n" % to_json(shared | chunk, by_alias=True)
        yield b"data: [DONE]\n\n"


def _chunk(delta: dict[str, str], finish_reason: str | None = None) -> dict[str, Any]:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason, "logprobs": None}
    return {"choices": [choice]}
