"""Which facts are withheld from answers until a curator allows them.

This is decided when a fact is read, so nothing of it is stored.
"""

from graph_store.aliases import normalise

Said = tuple[str, str]
"""An entity's name and language."""

_SLURS = frozenset({"faggot", "nigger"})


def offence(head: Said, relation: str, tail: Said) -> str | None:
    """Why a fact is flagged, or None if it is not."""
    words = normalise(f"{head[0]} {tail[0]}").split()
    return None if _SLURS.isdisjoint(words) else "it holds a slur"
