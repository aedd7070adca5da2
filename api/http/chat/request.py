"""What a chat client sends, as a dialogue. Whatever has no meaning here is ignored."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from attnio import InvalidInputError, Query, Turn
from attnio.schema import MAX_TEXT, MAX_TURNS, Walk

# A client sends its whole history each time, so refusing one of these would end the conversation.
_UNREADABLE = re.compile("[\x00\ud800-\udfff]")


def _readable(text: Any) -> Any:
    return _UNREADABLE.sub("\ufffd", text) if isinstance(text, str) else text


def _as_parts(content: Any) -> Any:
    if content is None:
        return []
    parts = [content] if isinstance(content, str) else content
    if not isinstance(parts, list) or not all(isinstance(part, str | dict) for part in parts):
        raise ValueError('expected text, or a list of parts such as {"type": "text", "text": "Hi"}')
    return [{"text": part} if isinstance(part, str) else part for part in parts]


class ContentPart(BaseModel):
    text: Annotated[str | None, BeforeValidator(_readable)] = None


class ChatMessage(BaseModel):
    role: Literal["user", "assistant", "system", "developer", "tool", "function"]
    content: Annotated[
        list[ContentPart],
        BeforeValidator(_as_parts, json_schema_input_type=str | list[ContentPart] | None),
    ] = []

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content if part.text)[-MAX_TEXT:]


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(Walk, extra="ignore"):
    model: str | None = Field(default=None, description="Any name.")
    messages: list[ChatMessage] = Field(min_length=1)
    stream: bool | None = None
    stream_options: StreamOptions | None = None

    @property
    def with_usage(self) -> bool:
        return bool(self.stream_options and self.stream_options.include_usage)

    def query(self) -> Query:
        """The same question, as `/v1/respond` takes it."""
        turns = [
            Turn(role=message.role, text=message.text)
            for message in self.messages
            if message.role == "user" or (message.role == "assistant" and message.text)
        ][-MAX_TURNS:]
        if not any(turn.text.strip() for turn in turns):
            raise InvalidInputError("messages: none has text from the user or the assistant.")
        return Query(dialogue=turns, **{name: getattr(self, name) for name in Walk.model_fields})
