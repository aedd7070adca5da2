"""`generator train` and `generator eval`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli.models import Epochs, Name, Resume, Seed, Valid, report_outcome, say_figures
from api.cli.options import Json, opened, setting
from api.cli.terminal import hint_if_empty, progress_bars, warn


def train(
    ctx: typer.Context,
    dialogues: Annotated[
        list[Path], typer.Argument(metavar="DIALOGUES", help="With paths and replies.")
    ],
    valid: Valid = None,
    name: Name = None,
    base: Annotated[
        str | None, typer.Option(help="Train from nothing, on a T5 model's name or folder.")
    ] = None,
    seed: Seed = 0,
    epochs: Epochs = None,
    resume: Resume = False,
) -> None:
    """Train a reply generator. It becomes active if it is better."""
    outcome = opened(ctx).train_generator(
        dialogues,
        valid=valid or (),
        name=name,
        base=base,
        seed=seed,
        epochs=epochs,
        resume=resume,
        report=warn,
    )
    report_outcome(outcome, setting(ctx, "home"))


def evaluate(
    ctx: typer.Context,
    dialogues: Annotated[Path, typer.Argument(metavar="DIALOGUES")],
    protocol: Annotated[
        Literal["given-path", "text-only"],
        typer.Option(help="Word each gold path, or answer from the text alone."),
    ] = "given-path",
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="An NLI model, to grade the replies.")
    ] = None,
    json: Json = False,
) -> None:
    """Measure the generator's replies against people's."""
    io = opened(ctx)
    if protocol == "text-only":
        hint_if_empty(io)
    with progress_bars() as progress:
        shown = partial(progress, dialogues.name)
        figures = io.evaluate_generator(dialogues, protocol, judge=judge, progress=shown)
    say_figures(figures, protocol, json)
