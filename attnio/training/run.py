"""`attnio train`: from files or from the graph alone, to a model in the registry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from attnio.model.checkpoint import Model, build
from attnio.model.config import STEPS
from attnio.model.encoder import Encoder, choose_device
from attnio.model.paper import PAPER_STEPS, PaperNetwork
from attnio.model.prior import Prior
from attnio.ranking.ranker import Ranker
from attnio.registry import Registry
from attnio.training.commonsense import joining_facts
from attnio.training.counting import has_counted
from attnio.training.curriculum import Curriculum
from attnio.training.curves import save_curves
from attnio.training.heeding import heed
from attnio.training.judgements import judged
from attnio.training.locating import locate
from attnio.training.loop import Schedule, Trainer, meet_halfway
from attnio.training.made_up import made_up
from attnio.training.paper_course import paper_course
from attnio.training.presets import FINE_TUNING, PRESETS, Preset
from attnio.training.rehearsal import rehearsals
from attnio.training.splitting import split
from attnio.training.verdict import Figures, Verdict
from graph_store.errors import InvalidInputError
from graph_store.store import Store
from loaders.records import Example, Utterance

Report = Callable[[str], None]
MADE_UP = 8_000
REHEARSAL_RATIO = 4
MADE_UP_BESIDE_REAL = 3_000
MADE_UP_PER_FACT = 10
FEWEST_MADE_UP = 600


@dataclass(frozen=True)
class Outcome:
    name: str
    activated: bool
    previous: str
    figures: Figures
    marks: int = 0
    """How many marks of feedback were found in the graph."""
    skipped_marks: int = 0


def train(
    store: Store,
    registry: Registry,
    *,
    examples: Sequence[Example] = (),
    valid: Sequence[Example] = (),
    conversations: Sequence[tuple[Utterance, ...]] = (),
    name: str | None = None,
    seed: int = 0,
    epochs: int | None = None,
    resume: bool = False,
    preset: str | None = None,
    encoder: str | None = None,
    device: str = "auto",
    report: Report = print,
) -> Outcome:
    """Goes on from the active model, unless `preset` or `encoder` asks for a new one."""
    if preset is not None and preset not in PRESETS:
        raise InvalidInputError(f"No preset is named {preset!r}. Choose {', '.join(PRESETS)}.")
    stats, folder, previous = store.stats(), registry.vacancy(name), registry.active_name()
    if not stats.facts:
        raise InvalidInputError("The graph is empty. Load facts first, with `attnio load FILE`.")
    job = repr((examples, valid, conversations, seed, preset, encoder, previous, stats))
    checkpoint = registry.checkpoint(job, resume)

    old = Ranker.load(store, registry.active(), device)
    torch.manual_seed(seed)
    if preset or encoder:
        plan = PRESETS[preset or "default"]
        reader = Encoder(encoder or plan.config.encoder, choose_device(device))
        model = fresh_model(plan, reader)
    else:
        model, reader = Model.load(registry.active()), old.encoder
        plan = Preset(model.network.config, FINE_TUNING)
    plan = replace(plan, schedule=replace(plan.schedule, seed=seed))
    if epochs:
        plan = replace(plan, schedule=replace(plan.schedule, epochs=epochs))

    judgements, marks, skipped = judged(store)
    if skipped:
        report(f"Skipped {skipped:,} of {marks:,} marks, whose paths are no longer in the graph.")
    if judgements and plan.config.paper:
        report("The paper's model can't learn from feedback, and is only judged by it.")
    known = partial(has_counted, old.model.prior)
    real, held_out = (examples, valid) if valid else split(examples, seed, known)
    if any(known(example.group) for example in held_out):
        report(
            f"{previous} has already learned from the held-out examples, so its figure and that of "
            "any model that goes on from it will be too high. Give unseen ones with --valid."
        )
    derived = joining_facts(store, reader, conversations, seed)
    if not (plan.config.paper and examples):
        report("Making questions from the graph...")
        wanted = min(MADE_UP_BESIDE_REAL if examples else MADE_UP, MADE_UP_PER_FACT * stats.facts)
        derived += made_up(store, reader, max(wanted, FEWEST_MADE_UP), seed)
    is_real = bool(held_out)
    if not is_real:
        derived, held_out = split(derived, seed)
    if rehearses := bool(model.trained_on) and not examples:
        report("Rehearsing open-ended chat...")
        derived += rehearsals(old, len(derived) // REHEARSAL_RATIO, seed)

    curriculum = gather(store, plan, real, derived, held_out, report)
    sources = ", ".join(sorted(stats.sources))
    about = f"{len(curriculum.real):,} real and {len(derived):,} derived examples on {sources}"
    about = f"{model.trained_on}; then {about}" if model.trained_on else about
    model = teach(
        replace(model, trained_on=about), reader, curriculum, plan.schedule, report, checkpoint
    )
    if rehearses:
        meet_halfway(model.network, old.model.network)

    verdict = Verdict(registry.folder / "held-out.json", real, judgements)

    def finished(model: Model) -> tuple[Model, bool, Figures]:
        if judgements and not model.network.config.paper:
            report(f"Learning the feedback on {len(judgements):,} dialogues...")
            others = curriculum.real + curriculum.derived
            model = heed(Ranker(store, model, reader), judgements, others, seed, report)
        report("Comparing it with the active model...")
        return model, *verdict.compare(old, Ranker(store, model, reader), held_out)

    model, better, figures = finished(model)
    if judgements and not (better or examples or conversations or preset or encoder):
        report("It is no better. Trying the feedback alone, on the active model...")
        model, better, figures = finished(old.model)
        checkpoint.unlink()  # Its curves are not this model's.
    with registry.draft_of(folder) as draft:
        model.save(draft)
    if is_real:
        verdict.remember(held_out)
    if better:
        registry.use(folder.name)
    if checkpoint.exists():
        save_curves(checkpoint, folder, report)
    checkpoint.unlink(missing_ok=True)
    return Outcome(folder.name, better, previous, figures, marks - skipped, skipped)


def fresh_model(preset: Preset, encoder: Encoder) -> Model:
    widths = {"state_width": encoder.state_width, "piece_width": encoder.pieces.size(1)}
    config = replace(preset.config, encoder=encoder.name, **widths)  # type: ignore[arg-type]
    return Model(build(config), Prior(), "")


def gather(
    store: Store,
    preset: Preset,
    real: Sequence[Example],
    derived: Sequence[Example],
    held_out: Sequence[Example],
    report: Report,
) -> Curriculum:
    report(f"Finding {len(real) + len(derived) + len(held_out):,} examples in the graph...")
    hops = PAPER_STEPS if preset.config.paper else STEPS
    if preset.ends_only:
        hops = min(hops, max((len(e.path) or STEPS for e in real), default=STEPS))
        real, held_out = ([replace(e, path=()) for e in part] for part in (real, held_out))
    found = [locate(store, part, hops) for part in (real, derived, held_out)]
    curriculum = Curriculum(real=found[0], derived=found[1], held_out=found[2])
    if (real and not curriculum.real) or not curriculum.held_out:
        raise InvalidInputError(
            "The graph has none of these examples' paths or answers. Load the graph that they are "
            "about, and check that names and relations are spelt as they are in it."
        )
    if missing := len(real) - len(curriculum.real):
        report(f"Left out {missing:,} whose path isn't in the graph, or lies past a hub's cap.")
    return curriculum


def teach(
    model: Model,
    encoder: Encoder,
    curriculum: Curriculum,
    schedule: Schedule,
    report: Report,
    checkpoint: Path | None = None,
) -> Model:
    report("Encoding them...")
    network = model.network.to(encoder.device)
    if isinstance(network, PaperNetwork):
        taught = [each for each in curriculum.real + curriculum.derived if each.example.answers]
        held = [each for each in curriculum.held_out if each.example.answers]
        Trainer(network, paper_course(encoder, taught, held), schedule).fit(report, checkpoint)
        return model
    course, prior = curriculum.course(encoder, model.prior)
    Trainer(network, course, schedule).fit(report, checkpoint)
    return replace(model, prior=prior)
