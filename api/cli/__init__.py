"""The `attnio` command. Commands import what they need when they run, so that help is quick."""

import sys
from collections.abc import Sequence
from typing import Any

import typer

from api.cli import (
    answering,
    backup,
    browsing,
    editing,
    exporting,
    feedback,
    generator,
    history,
    loading,
    models,
    options,
    review,
    serving,
)
from api.cli.terminal import describe, warn
from attnio import AttnIOError


def command() -> Any:
    """The whole tree of commands, as typer's own object."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
    app.callback()(options.attnio_options)
    app.command()(serving.demo)
    app.command()(loading.load)
    app.command()(loading.unload)
    app.command()(answering.paths)
    app.command()(answering.chat)
    app.command()(serving.serve)
    app.command()(models.train)
    app.command("eval")(models.evaluate)

    group = typer.Typer(no_args_is_help=True, help="List the models, or choose the active one.")
    group.command("list")(models.list_models)
    group.command("use")(models.use)
    app.add_typer(group, name="models")

    group = typer.Typer(no_args_is_help=True, help="Train or measure what writes the replies.")
    group.command("train")(generator.train)
    group.command("eval")(generator.evaluate)
    app.add_typer(group, name="generator")

    for commands in (browsing, editing, history, review, feedback, exporting, backup):
        commands.register(app)

    root = typer.main.get_command(app)
    options.share_settings(root)
    return root


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        command()(arguments, prog_name="attnio")
    except (AttnIOError, OSError) as error:
        warn(*f"Error: {describe(error)}".splitlines())
        sys.exit(1)
