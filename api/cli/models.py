"""`train`, `eval` and `models`."""

import shlex
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.options import Json, opened, setting
from api.cli.pictures import Overwrite, Plot
from api.cli.terminal import hint_if_empty, progress_bars, say, say_json, say_table, warn
from attnio.protocol import Protocol

if TYPE_CHECKING:
    from attnio.training.run import Outcome

Valid = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Held-out dialogues, for early stopping.")
]
Name = Annotated[str | None, typer.Option(help="The new model's name.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The random seed.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="The most epochs to run.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue an interrupted run.")]
_NOT_SHARES = {"examples": "{:,.0f}", "median_ms": "{:,.0f}", "BLEU-4": "{:.1f}", "chrF": "{:.1f}"}


def train(
    ctx: typer.Context,
    dialogues: Annotated[
        list[Path] | None,
        typer.Argument(metavar="DIALOGUES", help="With none, from the graph and feedback."),
    ] = None,
    valid: Valid = None,
    conversations: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Conversations without gold paths.")
    ] = None,
    name: Name = None,
    seed: Seed = 0,
    epochs: Epochs = None,
    resume: Resume = False,
    preset: Annotated[
        str | None, typer.Option(help="Train from nothing, such as default or paper.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A transformers model's name or folder.")
    ] = None,
) -> None:
    """Train a model. It becomes active if it is better."""
    io = opened(ctx)
    hint_if_empty(io)
    outcome = io.train(
        dialogues or (),
        valid=valid or (),
        conversations=conversations or (),
        name=name,
        seed=seed,
        epochs=epochs,
        resume=resume,
        preset=preset,
        encoder=encoder,
        report=warn,
    )
    report_outcome(outcome, setting(ctx, "home"))


def evaluate(
    ctx: typer.Context,
    dialogues: Annotated[Path, typer.Argument(metavar="DIALOGUES")],
    protocol: Annotated[
        Protocol,
        typer.Option(help="With the gold path's first entity, or with the text alone."),
    ],
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Measure this one. Repeat to compare.")
    ] = None,
    plot: Plot = None,
    overwrite: Overwrite = False,
    json: Json = False,
) -> None:
    """Measure the active model, or several, on labelled dialogues."""
    io = opened(ctx)
    hint_if_empty(io)
    with progress_bars() as progress:
        figures = io.compare(
            dialogues, protocol, model or (), plot=plot, overwrite=overwrite, progress=progress
        )
    if len(figures) == 1:
        say_figures(next(iter(figures.values())), protocol, json)
    elif json:
        say_json(dumps(figures))
    else:
        _say_columns(figures)
    if plot:
        warn(f"Wrote {plot}")


def say_figures(figures: dict[str, float], protocol: str, json: bool) -> None:
    if json:
        say_json(dumps(figures))
    else:
        _say_columns({protocol: figures})


def _say_columns(columns: dict[str, dict[str, float]]) -> None:
    rows = [
        (name, *(_NOT_SHARES.get(name, "{:.1f}%").format(each[name]) for each in columns.values()))
        for name in next(iter(columns.values()))
    ]
    say_table(("Measure", *columns), rows)


def list_models(ctx: typer.Context) -> None:
    """List the models. A star marks the active one of each kind."""
    rows = [
        ("*" if model.active else "", model.name, model.kind, model.base, model.trained_on)
        for model in opened(ctx).models()
    ]
    say_table(("", "Name", "Kind", "Base", "Trained on"), rows)


def use(ctx: typer.Context, name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Make a model the active one of its kind."""
    opened(ctx).use_model(name)
    say(f"{name} is now the active model. A running server uses it from its next request.")


def report_outcome(outcome: "Outcome", home: str | None) -> None:
    rows = [
        (measure, f"{old:.1f}", f"{new:.1f}") for measure, (old, new) in outcome.figures.items()
    ]
    say_table(("Measure", "Before", "New"), rows)
    command = ["attnio", *(["--home", home] if home else []), "models", "use"]
    if outcome.activated:
        say(f"{outcome.name} is now the active model, in place of {outcome.previous}.")
        say(f"To go back: {shlex.join([*command, outcome.previous])}")
    else:
        say(f"{outcome.name} was saved, but {outcome.previous} stays the active model.")
        say(f"To use it anyway: {shlex.join([*command, outcome.name])}")
