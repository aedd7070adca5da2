"""OpenDialKG's dialogues: a table whose `Messages` column lists chat messages and actions."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from loaders.cells import RowError, label
from loaders.gold import explained, group_of, path_example
from loaders.records import Example, Utterance
from loaders.tables import Table
from loaders.text import Text


class _Metadata(BaseModel):
    path: tuple[Any, list[tuple[str, str, str]], Any] | None = None
    """A score, the steps, and their text."""


class _Message(BaseModel):
    type: str
    sender: Literal["user", "assistant"]
    message: str | None = None
    metadata: _Metadata | None = None


_MESSAGES = TypeAdapter(list[_Message])


def opendialkg_dialogues(text: Text) -> Iterator[tuple[tuple[Utterance, ...], list[Example]]]:
    """Each conversation, with one example for each of its gold paths."""
    table = Table(text)
    header, place = _messages_column(table)
    for line, cells in table.below(header):
        try:
            yield _conversation(cells[place] if place < len(cells) else "")
        except RowError as error:
            raise text.error(line, f"in Messages, {str(error).removeprefix('in ')}") from None


def _messages_column(table: Table) -> tuple[int, int]:
    for line, cells in table.top:
        if "messages" in (labels := [label(cell) for cell in cells]):
            return line, labels.index("messages")
    raise table.error(1, "expected a header with a Messages column")


def _conversation(cell: str) -> tuple[tuple[Utterance, ...], list[Example]]:
    try:
        messages = _MESSAGES.validate_json(cell)
    except ValidationError as error:
        raise explained(error) from None
    chat: list[Utterance] = []
    paths = []
    for message in messages:
        if message.type == "chat":
            chat.append(Utterance(message.sender, message.message or ""))
        elif message.metadata and message.metadata.path and message.metadata.path[1]:
            paths.append((len(chat), message.metadata.path[1]))
    group = group_of(chat)
    return tuple(chat), [
        path_example(group, chat[:turn], path, chat[turn].text if turn < len(chat) else None)
        for turn, path in paths
    ]
