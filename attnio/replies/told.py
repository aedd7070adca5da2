"""Which paths a dialogue has already gone over."""

from collections.abc import Sequence

from attnio.replies.briefing import said_name
from attnio.replies.checking.tokens import mentions
from attnio.schema import Named, Path
from loaders.records import Utterance

RECALLED_TURNS = 12


class Told:
    def __init__(self, dialogue: Sequence[Utterance]) -> None:
        self._turns = [turn.text for turn in reversed(dialogue[-RECALLED_TURNS:])]
        self._ages: dict[str, list[int]] = {}

    def __contains__(self, path: Path) -> bool:
        """Its last two entities were named in one turn, or in one and the reply to it."""
        last = path.steps[-1]
        starts, ends = self.ages(last.from_), self.ages(last.to)
        return any(start - end in (0, 1) for start in starts for end in ends)

    def in_last_reply(self, path: Path) -> bool:
        return path in self and 1 in self.ages(path.steps[-1].to)

    def first_new(self, paths: Sequence[Path]) -> Path:
        return next((path for path in paths if path not in self), paths[0])

    def ages(self, entity: Named) -> list[int]:
        """How many turns ago it was named, each time. The last turn is 0."""
        name = said_name(entity.name)
        if name not in self._ages:
            self._ages[name] = [n for n, turn in enumerate(self._turns) if mentions(turn, [name])]
        return self._ages[name]
