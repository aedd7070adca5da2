"""Dialogues as JSON, one a line or all in a list: users' own, and DailyDialog's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from loaders.cells import RowError, clean_name
from loaders.gold import explained, group_of, path_example
from loaders.json_values import json_values
from loaders.records import Example, Utterance
from loaders.text import Text


def _listed(value: object) -> object:
    return [] if value is None else value if isinstance(value, list) else [value]


def _folded(role: object) -> object:
    return role.strip().lower() if isinstance(role, str) else role


def _with_roles(turns: object) -> object:
    """Bare texts take turns, the user's first."""
    return [
        {"role": ("user", "assistant")[place % 2], "text": turn} if isinstance(turn, str) else turn
        for place, turn in enumerate(turns if isinstance(turns, list) else [turns])
    ]


class _Turn(BaseModel):
    role: Annotated[Literal["user", "assistant"], BeforeValidator(_folded)]
    text: str = Field(validation_alias=AliasChoices("text", "content"))


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)  # 1984 is a name.

    dialogue: Annotated[list[_Turn], BeforeValidator(_with_roles)] = Field(
        validation_alias=AliasChoices("dialogue", "turns", "messages", "question")
    )
    path: Annotated[list[tuple[str, str, str]], BeforeValidator(_listed)] = []
    answers: Annotated[list[str], BeforeValidator(_listed)] = Field(
        default=[], validation_alias=AliasChoices("answers", "answer")
    )
    start: str | None = None
    reply: str | None = None
    group: str | None = None

    def utterances(self) -> tuple[Utterance, ...]:
        return tuple(Utterance(turn.role, turn.text) for turn in self.dialogue)


def json_conversations(text: Text) -> Iterator[tuple[Utterance, ...]]:
    return (record.utterances() for _, record in _records(text))


def json_examples(text: Text) -> Iterator[Example]:
    records = list(_records(text))
    # Examples cut from one conversation all open with its shortest one.
    wholes = {record.utterances() for _, record in records}
    for line, record in records:
        turns = record.utterances()
        opening = next((turns[:n] for n in range(1, len(turns)) if turns[:n] in wholes), turns)
        try:
            yield _example(record, record.group or group_of(opening))
        except RowError as error:
            raise text.error(line, str(error)) from None


def _example(record: _Record, group: str) -> Example:
    dialogue = record.utterances()
    if record.path:
        example = path_example(group, dialogue, record.path, record.reply)
        _check_path(example)
        return example
    answers = tuple(dict.fromkeys(filter(None, map(clean_name, record.answers))))
    if not answers:
        raise RowError('the dialogue has no label. Add a "path" or "answers"')
    return Example(
        group, dialogue, clean_name(record.start or "") or None, (), answers, record.reply
    )


def _check_path(example: Example) -> None:
    reached = example.start
    for number, step in enumerate(example.path, 1):
        if not (step.start and step.relation and step.end):
            raise RowError(f"step {number} of the path has an empty name. Fill it in")
        if step.start != reached:
            raise RowError(
                f"step {number} of the path starts at {step.start!r}, not at {reached!r}. "
                'Write a step against a fact as [tail, "~relation", head]'
            )
        reached = step.end


def _records(text: Text) -> Iterator[tuple[int, _Record]]:
    for line, _, written in json_values(text):
        try:
            yield line, _Record.model_validate_json(written)
        except ValidationError as error:
            raise text.error(line, str(explained(error))) from None
