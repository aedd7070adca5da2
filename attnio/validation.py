"""A caller's values into checked messages, or into an error that says what to fix."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from attnio.schema import Query, Turn
from graph_store.errors import InvalidInputError

M = TypeVar("M", bound=BaseModel)
Q = TypeVar("Q", bound=Query)

Dialogue = str | Sequence[str | Turn | Mapping[str, str]]
"""Bare strings take alternating roles, ending with the user."""

OneOrMore = str | Sequence[str]

_FAULTS_SHOWN = 5
_KEY_SHOWN = 40
_EMPTY = "it is empty. Give at least one turn with some text"
_WORDING = {
    "extra_forbidden": "there is no such field. Check its spelling, or leave it out",
    "missing": "this field is required",
    "model_type": 'expected an object, such as {"role": "user", "text": "Hello"}',
    "string_pattern_mismatch": "it holds a NUL character. Remove it",
    "string_unicode": "it holds a lone surrogate. Send valid Unicode",
    "too_short": "it is empty. Give at least one item",
}


def checked(shape: type[M], /, **values: object) -> M:
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        # Pydantic's own message quotes the input, and dialogue text must stay out of logs.
        raise InvalidInputError(explain(error)) from None


def as_query(
    shape: type[Q],
    dialogue: Dialogue,
    k: int,
    start: OneOrMore | None,
    sources: OneOrMore | None,
    max_hops: int,
    **more: object,
) -> Q:
    query = checked(
        shape,
        dialogue=_with_roles(listed(dialogue)),
        k=k,
        start=listed(start),
        sources=listed(sources),
        max_hops=max_hops,
        **more,
    )
    if not any(turn.text.strip() for turn in query.dialogue):
        raise InvalidInputError(f"dialogue: {_EMPTY}.")
    return query


def explain(error: ValidationError) -> str:
    """One sentence for each of the first few faults, each led by its place."""
    faults = error.errors(include_url=False, include_input=False)
    sentences = [f"{_place(fault)}: {_wording(fault)}." for fault in faults[:_FAULTS_SHOWN]]
    if len(faults) > _FAULTS_SHOWN:
        sentences.append(f"And {len(faults) - _FAULTS_SHOWN} more.")
    return " ".join(sentences)


def listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _with_roles(turns: object) -> object:
    if not isinstance(turns, Sequence):
        return turns
    roles = ("assistant", "user")
    return [
        {"role": roles[(len(turns) - place) % 2], "text": turn} if isinstance(turn, str) else turn
        for place, turn in enumerate(turns)
    ]


def _place(fault: ErrorDetails) -> str:
    keys = (key for key in fault["loc"] if key not in ("(text)", "(object)"))  # Tags of unions.
    parts = (f"[{key}]" if isinstance(key, int) else f".{key[:_KEY_SHOWN]}" for key in keys)
    return "".join(parts).removeprefix(".") or "request"


def _wording(fault: ErrorDetails) -> str:
    if (fault["loc"], fault["type"]) == (("dialogue",), "too_short"):
        return _EMPTY
    if "0-9a-f" in str(fault.get("ctx", {}).get("pattern")):
        return "expected an id, which has 16 hexadecimal digits"
    if fault["type"] == "model_type" and "dialogue" not in fault["loc"]:
        return "expected an object"
    message = fault["msg"].removeprefix("Value error, ").replace(" after validation", "")
    return _WORDING.get(fault["type"], message[:1].lower() + message[1:])
