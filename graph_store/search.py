"""Finding entities from what a person typed."""

from graph_store.aliases import Kind, normalise
from graph_store.columns import Entry, decode_entries, storable
from graph_store.ids import parse_id
from graph_store.profiles import Profiles
from graph_store.records import Entity
from graph_store.snapshot import Snapshot

_KEYS_PER_RESULT = 4
"""A name has several keys with one prefix, so more keys than results are needed."""
_WORD_CANDIDATES = 500


def named(snapshot: Snapshot, name: str) -> list[Entity]:
    if found := _with_id(snapshot, name):
        return found
    key = normalise(name)
    entries = snapshot.entries([key]).get(key, [])
    whole = snapshot.entities([entry.entity for entry in entries if entry.kind <= Kind.ALIAS])
    return (
        [entity for entity in whole if entity.name == name]
        or whole
        or snapshot.entities([entry.entity for entry in entries if entry.kind == Kind.SHORT])
    )


def under_key(snapshot: Snapshot, name: str) -> list[int]:
    """The entities with a name or an alias that is this one, but for case and accents."""
    key = normalise(name)
    entries = snapshot.entries([key]).get(key, [])
    return [entry.entity for entry in entries if entry.kind <= Kind.ALIAS]


def search(snapshot: Snapshot, text: str, limit: int) -> list[Entity]:
    key = normalise(text)
    if limit < 1 or not storable(key):
        return []
    entries = snapshot.entries({key, *key.split()})
    exact = [entry for entry in entries.get(key, []) if entry.kind <= Kind.SHORT]
    first = snapshot.entities([entry.entity for entry in exact[: max(limit, _WORD_CANDIDATES)]])
    first.sort(key=lambda entity: entity.name != text.strip())
    rest = _by_prefix(snapshot, key, limit) + _by_words(snapshot, key.split(), entries)
    rest.sort(key=lambda entity: (-entity.degree, entity.id))
    return list(dict.fromkeys(_with_id(snapshot, text) + first + rest))[:limit]


def _with_id(snapshot: Snapshot, text: str) -> list[Entity]:
    number = parse_id(text)
    return [] if number is None else snapshot.entities([Profiles(snapshot).survivor(number)])


def _most_popular(entries: list[Entry], limit: int) -> list[int]:
    ranked = {(negated, entity) for kind, negated, entity in entries if kind != Kind.SKELETON}
    return [entity for _, entity in sorted(ranked)[:limit]]


def _by_prefix(snapshot: Snapshot, prefix: str, limit: int) -> list[Entity]:
    rows = snapshot.rows("completions", prefix=prefix, limit=limit * _KEYS_PER_RESULT)
    entries = [entry for _, listed in rows for entry in decode_entries(listed)]
    return snapshot.entities(_most_popular(entries, limit))


def _by_words(
    snapshot: Snapshot, typed: list[str], entries: dict[str, list[Entry]]
) -> list[Entity]:
    """Entities whose name has a word that starts with each typed word, in any order."""
    if len(typed) < 2:
        return []
    candidates = {
        entity
        for word in typed
        for entity in _most_popular(entries.get(word, []), _WORD_CANDIDATES)
    }
    return [
        entity
        for entity in snapshot.entities(candidates)
        if all(f" {word}" in f" {normalise(entity.name)}" for word in typed)
    ]
