"""What extraction gives. It imports nothing heavy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Proposal:
    """A fact that a sentence states. Known entities and relations have their stored spelling."""

    head: str
    relation: str
    tail: str
    head_id: int | None
    """Set where a known entity is reused, as is `tail_id`."""
    tail_id: int | None
    known_relation: bool
    sentence: str
    confidence: float
    """From 0 to 1."""
