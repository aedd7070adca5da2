"""`attnio generator train`: from dialogues with replies, to a generator in the registry."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from attnio.model.encoder import choose_device
from attnio.registry import GENERATOR, Registry
from attnio.replies.briefing import brief_of, facts_of
from attnio.replies.checking import check
from attnio.replies.generators.tuned import TunedGenerator
from attnio.training.curves import save_curves
from attnio.training.loop import Schedule
from attnio.training.run import Outcome
from attnio.training.splitting import split
from attnio.training.verdict import JUDGED, TOLERANCE, Figures
from attnio.writing.aligning import aligned
from attnio.writing.course import Lesson, teach
from attnio.writing.evaluation import measure
from attnio.writing.prompts import Prompt, closing_of
from attnio.writing.slots import MOST_SLOTS, Slots
from attnio.writing.writer import Writer
from attnio.writing.written import with_gold_paths, with_replies
from graph_store.errors import InvalidInputError
from graph_store.offence import offence
from loaders.records import Example

FRESH = Schedule(epochs=3, learning_rate=2e-3, weight_decay=0.01)
GOING_ON = replace(FRESH, learning_rate=1e-3)
OVERLAP, FALLBACK = "chrF", "fell_back"


def train_generator(
    registry: Registry,
    examples: Sequence[Example],
    *,
    valid: Sequence[Example] = (),
    name: str | None = None,
    base: str | None = None,
    seed: int = 0,
    epochs: int | None = None,
    resume: bool = False,
    device: str = "auto",
    report: Callable[[str], None] = print,
) -> Outcome:
    """Goes on from the active generator, unless `base` asks for a new one."""
    folder, previous = registry.vacancy(name, GENERATOR), registry.active_name(GENERATOR)
    examples = with_replies(examples)
    taught, held_out = (examples, with_replies(valid)) if valid else split(examples, seed)
    checkpoint = registry.checkpoint(repr((taught, held_out, base, seed, previous)), resume)
    lessons, held_lessons = _lessons(taught, "", report), _lessons(held_out, "held-out ", report)

    start = base or Writer.load(registry.active(GENERATOR))
    about = f"{len(lessons):,} replies"
    schedule = FRESH if base else GOING_ON
    writer = teach(
        start,
        lessons,
        held_lessons,
        replace(schedule, seed=seed, epochs=epochs or schedule.epochs),
        about=f"{start.card.trained_on}; then {about}" if isinstance(start, Writer) else about,
        device=choose_device(device),
        report=report,
        checkpoint=checkpoint,
    )
    with registry.draft_of(folder) as draft:
        writer.save(draft)
    save_curves(checkpoint, folder, report)
    checkpoint.unlink(missing_ok=True)

    report("Comparing it with the active generator...")
    old = TunedGenerator(previous, Writer.load(registry.active(GENERATOR)), device)
    better, figures = _compare(old, TunedGenerator(folder.name, writer, device), held_out)
    if better:
        registry.use(folder.name)
    return Outcome(folder.name, better, previous, figures)


def lesson_of(example: Example) -> Lesson | None:
    """None if no repair makes the reply pass the check, or a fact is flagged as offensive."""
    brief = brief_of(example.dialogue, [example.path])
    slots = Slots.of(brief)
    offends = any(offence((f.head, ""), f.relation, (f.tail, "")) for f in facts_of(brief))
    if offends or len(slots.names) > MOST_SLOTS:
        return None
    reply = aligned(example.reply or "", slots, lambda text: not check(brief, slots.fill(text)))
    if reply is None:
        return None
    return Lesson(replace(Prompt.of(brief, slots), closing=closing_of(reply)), reply)


def _lessons(examples: Sequence[Example], kind: str, report: Callable[[str], None]) -> list[Lesson]:
    lessons = list(filter(None, map(lesson_of, examples)))
    if not lessons:
        raise InvalidInputError(
            f"None of the {len(examples):,} {kind}replies passes the check. A reply must name its "
            "path's entities, state its facts, and bring in no other name, number or claim."
        )
    if missing := len(examples) - len(lessons):
        report(
            f"Left out {missing:,} of {len(examples):,} {kind}replies, which fail the check "
            "or state an offensive fact."
        )
    return lessons


def _compare(
    old: TunedGenerator, new: TunedGenerator, held_out: Sequence[Example]
) -> tuple[bool, Figures]:
    judged = Random(0).sample(held_out, min(JUDGED, len(held_out)))
    written = partial(with_gold_paths, judged)
    before, after = measure(list(written([old]))), measure(list(written([new])))
    better = after[OVERLAP] > before[OVERLAP] and after[FALLBACK] <= before[FALLBACK] + TOLERANCE
    return better, {
        f"{name} on {len(judged)} held-out replies": (before[name], after[name])
        for name in (OVERLAP, FALLBACK)
    }
