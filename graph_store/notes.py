"""Small records that are published with a revision: history, wordings, decisions, feedback."""

from collections.abc import Collection, Mapping

from graph_store.columns import storable
from graph_store.draft import Draft
from graph_store.snapshot import Snapshot
from graph_store.tables import NOTES

WORDING, DECISION = "wording", "decision"


class Notes:
    """The notes of a revision, read when first needed, under the changes made so far."""

    def __init__(self, base: Snapshot) -> None:
        self._base = base
        self._asked: set[str] = set()
        self._stored: dict[str, str | None] = {}
        self._changed: dict[str, str | None] = {}

    def many(self, kind: str, names: Collection[str]) -> dict[str, str]:
        keys = {name: f"{kind}:{name}" for name in names}
        self._fetch(keys.values())
        found = {name: self._changed.get(key, self._stored.get(key)) for name, key in keys.items()}
        return {name: body for name, body in found.items() if body is not None}

    def get(self, kind: str, name: str) -> str | None:
        return self.many(kind, [name]).get(name)

    def set(self, kind: str, name: str, body: str | None) -> None:
        self._changed[f"{kind}:{name}"] = body

    def page(
        self, kind: str, limit: int, after: str | None = None, *, backwards: bool = False
    ) -> dict[str, str]:
        """The stored notes of a kind, in order of name."""
        first, last = f"{kind}:", f"{kind};"
        if after is not None:
            first, last = (first, first + after) if backwards else (first + after, last)
        query = "notes_backwards" if backwards else "notes_forwards"
        rows = self._base.rows(query, first=first, last=last, limit=limit)
        return {key.partition(":")[2]: body for key, body in rows}

    def differences(self) -> Mapping[str, str | None]:
        self._fetch(self._changed)
        return {key: body for key, body in self._changed.items() if body != self._stored.get(key)}

    def write(self, draft: Draft) -> None:
        draft.put_rows(NOTES, self.differences().items(), self._stored)

    def _fetch(self, keys: Collection[str]) -> None:
        if missing := [key for key in keys if key not in self._asked and storable(key)]:
            self._stored |= dict(map(tuple, self._base.rows("notes", keys=missing)))
            self._asked.update(missing)
