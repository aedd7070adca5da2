"""Changes as a file: JSON lines, one change a line, oldest first."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import Field, ValidationError

from attnio.schema import Message
from attnio.validation import explain
from graph_store.curation.changes import Change
from graph_store.curation.edits import Request
from graph_store.errors import InvalidInputError
from graph_store.store import Store

_PAGE = 1_000


class Imported(Message):
    applied: int
    skipped: int = Field(description="Changes that the store had already, or that were so.")
    revision: int
    summaries: list[str] = Field(description="Of those that were applied.")


def export(store: Store) -> str:
    return "".join(reversed([_line(change) for change in _latest_first(store) if change.edits]))


def apply(store: Store, content: str | bytes, *, dry_run: bool) -> Imported:
    from loaders.json_values import json_values
    from loaders.text import Text

    text = Text("changes", iter([content.encode() if isinstance(content, str) else content]))
    requests = [_request(number, value) for number, value, _ in json_values(text)]
    results = store.edit(requests, dry_run=dry_run)
    applied = [each.summary for each in results if each.changed]
    return Imported(
        applied=len(applied),
        skipped=len(results) - len(applied),
        revision=results[-1].revision if results else store.stats().revision,
        summaries=applied,
    )


def _latest_first(store: Store) -> Iterator[Change]:
    before = None
    while page := store.history(_PAGE, before):
        yield from page
        before = page[-1].id


def _line(change: Change) -> str:
    edits = [{"op": edit.op} | edit.model_dump(exclude_defaults=True) for edit in change.edits]
    signed = change.model_dump(include={"summary", "who", "time", "why", "uid"})
    fields = {"summary": signed.pop("summary"), **signed, "edits": edits}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def _request(number: int, value: Any) -> Request:
    if not isinstance(value, dict):
        raise InvalidInputError(f"Line {number}: expected a JSON object. Nothing was changed.")
    # A line may also be one bare edit, which is easier to write by hand.
    fields = {"edits": [value]} if "op" in value else value
    try:
        return Request.model_validate({name: fields[name] for name in fields.keys() - {"summary"}})
    except ValidationError as error:
        raise InvalidInputError(f"Line {number}: {explain(error)} Nothing was changed.") from None
