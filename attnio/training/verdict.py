"""Whether a new model should replace the active one."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from pydantic import TypeAdapter

from attnio.evaluation import evaluate
from attnio.ranking.ranker import Ranker
from attnio.training.judgements import Judgement, agreement
from loaders.records import Example

JUDGED = 500
TOLERANCE = 1.0
Figures = dict[str, tuple[float, float]]
_EXAMPLES = TypeAdapter(list[Example])


def _sample(examples: Sequence[Example]) -> list[Example]:
    answered = [example for example in examples if example.answers]
    return Random(0).sample(answered, min(JUDGED, len(answered)))


class Verdict:
    """Held-out real examples are kept in `file`, so that later training can't undo their gains."""

    def __init__(
        self, file: Path, taught: Sequence[Example], judgements: Sequence[Judgement] = ()
    ) -> None:
        self._file = file
        self._judgements = Random(0).sample(judgements, min(JUDGED, len(judgements)))
        earlier = _EXAMPLES.validate_json(file.read_bytes()) if file.exists() else []
        spent = {example.group for example in taught}
        self._earlier = [example for example in earlier if example.group not in spent]

    def compare(
        self, old: Ranker, new: Ranker, held_out: Sequence[Example]
    ) -> tuple[bool, Figures]:
        """It must gain on held-out examples or on feedback, and lose over a point on nothing."""
        figures = _compare(old, new, _sample(held_out), "held-out examples")
        if marked := self._judgements:
            measure = f"agreement with feedback on {len(marked)} dialogues"
            figures[measure] = agreement(old, marked), agreement(new, marked)
        gains = any(after > before for before, after in figures.values())
        if earlier := _sample(list(dict.fromkeys(e for e in self._earlier if e not in held_out))):
            figures |= _compare(old, new, earlier, "earlier real examples")
        keeps = all(after >= before - TOLERANCE for before, after in figures.values())
        return gains and keeps, figures

    def remember(self, held_out: Sequence[Example]) -> None:
        draft = self._file.with_suffix(".part")
        draft.touch(mode=0o600)
        draft.write_bytes(_EXAMPLES.dump_json([*dict.fromkeys(self._earlier + _sample(held_out))]))
        draft.replace(self._file)


def _compare(old: Ranker, new: Ranker, examples: Sequence[Example], what: str) -> Figures:
    before, after = (evaluate(ranker, examples, "text-only") for ranker in (old, new))
    # Where several answers are right, the one path that an example happens to give is not the test.
    exact = all(example.path and len(example.answers) == 1 for example in examples)
    measure = "path@1" if exact else "tgt@1"
    return {f"text-only {measure} on {len(examples)} {what}": (before[measure], after[measure])}
