"""Gather examples from any number of graphs into one course for the training loop."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from attnio.model.encoder import Encoder
from attnio.model.network import Network
from attnio.model.prior import Prior
from attnio.training.batches import Lesson, batch_loss, batches
from attnio.training.counting import count, has_counted
from attnio.training.lessons import LessonMaker
from attnio.training.locating import Located
from attnio.training.loop import Course

BATCH = 32


@dataclass
class Curriculum:
    real: list[Located] = field(default_factory=list)
    """What people did. Only these count towards the prior."""
    derived: list[Located] = field(default_factory=list)
    held_out: list[Located] = field(default_factory=list)
    share: float = 1.0
    """How much of `derived` each epoch draws, so that many of those don't swamp a few real ones."""

    def course(
        self, encoder: Encoder, before: Prior
    ) -> tuple[Course[Network, list[Lesson]], Prior]:
        prior, own = count(self.real, before)
        maker = LessonMaker(encoder)
        real, derived = (maker.lessons(part, prior, own) for part in (self.real, self.derived))
        known = [each for each in self.held_out if has_counted(prior, each.example.group)]
        held = maker.lessons(self.held_out, prior, count(known, Prior())[1])
        tables = maker.tables()
        drawn = round(self.share * len(derived))

        def epoch(random: Random) -> list[list[Lesson]]:
            taught = real + random.sample(derived, drawn)
            return batches(taught, _batch_size(taught), random)

        course: Course[Network, list[Lesson]] = Course(
            epoch,
            batches(held, BATCH, Random(0)),
            lambda network, batch: batch_loss(network, tables, batch),
        )
        return course, prior


def _batch_size(lessons: Sequence[Lesson]) -> int:
    """Few lessons still get a fair number of updates."""
    return min(BATCH, max(4, len(lessons) // 40))
