"""`backup` and `restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from api.cli.options import Json, opened
from api.cli.terminal import counted, say, say_json, warn


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)


def backup(
    ctx: typer.Context,
    file: Path,
    force: Annotated[bool, typer.Option("--force", help="Overwrite FILE.")] = False,
    json: Json = False,
) -> None:
    """Save the graph, its history, feedback and trained models in one file."""
    with _if_interrupted("No backup was written."):
        saved = opened(ctx).backup(file, force=force)
    if json:
        return say_json(saved.model_dump_json())
    held = f"{counted(saved.facts, 'fact')} and {counted(len(saved.models), 'trained model')}"
    return say(f"Backed up {held} to {file}, at revision {saved.revision}.")


def restore(
    ctx: typer.Context,
    file: Path,
    force: Annotated[bool, typer.Option("--force", help="Replace what the store holds.")] = False,
    json: Json = False,
) -> None:
    """Make the store what a backup holds, whole or not at all."""
    with _if_interrupted("Nothing was changed."):
        restored = opened(ctx).restore(file, force=force)
    if json:
        return say_json(restored.model_dump_json())
    held = f"{counted(restored.facts, 'fact')} and {counted(len(restored.models), 'trained model')}"
    return say(
        f"Restored {held} from {restored.created.isoformat()}, as revision {restored.revision}.",
        *(
            f"Another model is named {old} here, so the backup's is {new}."
            for old, new in restored.models.items()
            if old != new
        ),
    )


@contextmanager
def _if_interrupted(outcome: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        warn(f"Interrupted. {outcome}")
        raise
