"""Which paths a dialogue has already gone over."""

from collections.abc import Sequence

from attnio.replies.briefing import said_name
from attnio.replies.checking.tokens import mentions
from attnio.schema import Path, Step
from loaders.records import Utterance

RECALLED_TURNS = 12


class Told:
    def __init__(self, dialogue: Sequence[Utterance]) -> None:
        self._turns = [turn.text for turn in reversed(dialogue[-RECALLED_TURNS:])]
        self._found: dict[str, tuple[list[int], list[int]]] = {}

    def __contains__(self, path: Path) -> bool:
        """Its last two entities were named in one turn, or in one and the reply to it."""
        starts, ends = self._ages(path.steps[-1])
        return any(start - end in (0, 1) for start in starts for end in ends)

    def in_last_reply(self, path: Path) -> bool:
        return path in self and 1 in self._ages(path.steps[-1])[1]

    def in_last_turn(self, step: Step) -> bool:
        return all(0 in ages for ages in self._ages(step))

    def first_new(self, paths: Sequence[Path]) -> Path:
        return next((path for path in paths if path not in self), paths[0])

    def _ages(self, step: Step) -> tuple[list[int], list[int]]:
        """How many turns ago each end was named, each time. The last turn is 0."""
        # Both are sought at once, so that `Jaws` doesn't also count for `Jaws (novel)`.
        names = [said_name(step.from_.name), said_name(step.to.name)]
        if (key := "\0".join(names)) not in self._found:
            named = [{found.name for found in mentions(turn, names)} for turn in self._turns]
            starts, ends = ([age for age, said in enumerate(named) if n in said] for n in names)
            self._found[key] = starts, ends
        return self._found[key]
