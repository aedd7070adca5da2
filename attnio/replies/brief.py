"""What a reply has to say, and the one interface of everything that words it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from loaders.records import GoldStep, Utterance


@dataclass(frozen=True)
class Brief:
    dialogue: tuple[Utterance, ...]
    paths: tuple[tuple[GoldStep, ...], ...]
    """One path, or siblings that differ only in their last entity. Names are as they are said."""


class Generator(Protocol):
    @property
    def name(self) -> str:
        """What `reply.generator` calls it."""

    def candidates(self, brief: Brief) -> Iterable[str]:
        """Replies that state all of the brief, best first. Each is checked before it is used.

        Later ones are asked for only if earlier ones fail. Raises `UnavailableError` if it can't
        write now, and the next generator is then asked.
        """
