"""Ids are hashes of identity, so they are the same in every store and never change."""

import re
from hashlib import blake2b

_WRITTEN = re.compile(r"[0-7][0-9a-f]{15}")
_PINNED = "urn:attnio:"


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


def pinned_key(entity: int) -> str:
    """A key that gives exactly this id. Exports use it, since the original key is not stored."""
    return _PINNED + format_id(entity)


def entity_id(namespace: str, language: str, key: str) -> int:
    if key.startswith(_PINNED) and (pinned := parse_id(key.removeprefix(_PINNED))) is not None:
        return pinned
    return _hash(f"{namespace}\0{language}\0{key}")


def fact_id(head: int, relation: str, tail: int) -> int:
    return _hash(f"{head}\0{relation}\0{tail}")


def format_id(number: int) -> str:
    """An id as users see it: 16 hexadecimal digits."""
    return f"{number:016x}"


def parse_id(text: str) -> int | None:
    return int(text, 16) if _WRITTEN.fullmatch(text) else None
