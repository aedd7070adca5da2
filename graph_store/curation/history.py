"""The history: each change, found by its id, its key, or what it was about."""

import getpass
import secrets
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, Literal

from graph_store.curation.changes import Change, Entry
from graph_store.errors import NotFoundError
from graph_store.ids import format_id
from graph_store.notes import Notes
from graph_store.profiles import Profiles
from graph_store.snapshot import Snapshot

_CHANGE, _ABOUT = "change", "about"

About = tuple[str, str]
"""A subject's kind and id."""


def new_change(number: int, **fields: Any) -> Change:
    """Signed by this machine's user, now, unless the fields say otherwise."""
    given = {name: value for name, value in fields.items() if value is not None}
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    defaults = {"id": number, "uid": secrets.token_hex(12), "time": now, "who": _user()}
    return Change.model_validate(defaults | given)


def cited(change: Change) -> str:
    return f"change {change.id} ({change.summary}, by {change.who} at {change.time})"


def with_merged(now: Snapshot, subjects: Collection[About]) -> set[About]:
    """An entity's history includes those of the entities that were merged into it."""
    profiles = Profiles(now)
    entities = (int(subject, 16) for kind, subject in subjects if kind == "entity")
    merged = (
        each for entity in entities if profiles.get(entity) for each in profiles.family(entity)
    )
    return {*subjects, *(("entity", format_id(entity)) for entity in merged)}


class History:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    def entry(self, number: int) -> Entry:
        if body := self._notes.get(_CHANGE, _name(number)):
            return Entry.model_validate_json(body)
        raise NotFoundError(f"No change has the id {number}. List the history to find it.")

    def find(self, by: Literal["key", "uid"], name: str | None) -> Entry | None:
        number = name and self._notes.get(by, name)
        return self.entry(int(number)) if number else None

    def numbers(self, subjects: Iterable[About]) -> list[int]:
        """The changes to any of these, latest first."""
        lists = self._notes.many(_ABOUT, [":".join(subject) for subject in subjects]).values()
        return sorted({int(number) for each in lists for number in each.split()}, reverse=True)

    def since(self, revision: int, subjects: Iterable[About]) -> Iterator[Entry]:
        """The later changes to any of these, latest first, less those that cancel out."""
        undone: set[int | None] = set()
        for number in self.numbers(subjects):
            if number > revision and number not in undone:
                entry = self.entry(number)
                undone.add(entry.change.undoes)
                if (entry.change.undoes or 0) <= revision:
                    yield entry

    def page(
        self, subjects: Iterable[About] | None, limit: int, before: int | None
    ) -> list[Change]:
        if subjects is None:
            after = None if before is None else _name(before)
            bodies = self._notes.page(_CHANGE, limit, after, backwards=True)
        else:
            numbers = [n for n in self.numbers(subjects) if before is None or n < before]
            bodies = self._notes.many(_CHANGE, list(map(_name, numbers[:limit])))
        return [Entry.model_validate_json(body).change for body in bodies.values()]

    def record(self, entry: Entry, subjects: Iterable[About] = (), key: str | None = None) -> None:
        change = entry.change
        self._store(entry)
        self._notes.set("uid", change.uid, str(change.id))
        if key:
            self._notes.set("key", key, str(change.id))
        names = [":".join(subject) for subject in subjects]
        earlier = self._notes.many(_ABOUT, names)
        for name in names:
            self._notes.set(_ABOUT, name, f"{earlier.get(name, '')} {change.id}".lstrip())
        self._mark_undone(change)

    def _mark_undone(self, change: Change) -> None:
        """Undoing an undo puts its change back in force, and so on down the chain."""
        by: int | None = change.id
        while change.undoes is not None:
            entry = self.entry(change.undoes)
            change = entry.change.model_copy(update={"undone_by": by})
            self._store(entry.model_copy(update={"change": change}))
            by = None if by else change.id

    def _store(self, entry: Entry) -> None:
        self._notes.set(_CHANGE, _name(entry.change.id), entry.model_dump_json())


def _name(number: int) -> str:
    return f"{number:019d}"


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "unknown"
