"""`changes`: the history, undoing, and changes as a file."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.options import Json, opened
from api.cli.signing import DryRun, effect_lines, report, signed, signing
from api.cli.terminal import counted, say, say_json, say_table, warn

ChangeId = Annotated[int, typer.Argument(metavar="CHANGE")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="List, undo, export and apply changes.")
    group.command("list")(list_changes)
    group.command()(show)
    group.command()(signed(undo))
    group.command()(export)
    group.command()(apply)
    app.add_typer(group, name="changes")


def list_changes(
    ctx: typer.Context,
    entity: Annotated[
        str | None, typer.Option(metavar="ID|NAME", help="Only those to it or its facts.")
    ] = None,
    fact: Annotated[str | None, typer.Option(metavar="ID", help="Only those to it.")] = None,
    limit: int = 50,
    before: Annotated[int | None, typer.Option(metavar="CHANGE", help="Only earlier ones.")] = None,
    json: Json = False,
) -> None:
    """List changes, latest first."""
    page = opened(ctx).curation.changes(entity=entity, fact=fact, limit=limit, before=before)
    if json:
        return say_json(page.model_dump_json())
    rows = [
        [str(c.id), c.time[:19], c.who, c.summary, c.why, str(c.undone_by or "")]
        for c in page.changes
    ]
    say_table(["Change", "Time (UTC)", "Who", "What", "Why", "Undone by"], rows)
    if page.next:
        warn(f"For earlier ones, add --before {page.next}.")
    return None


def show(ctx: typer.Context, change: ChangeId, json: Json = False) -> None:
    """Show a change, with the values before and after."""
    found = opened(ctx).curation.change(change)
    if json:
        return say_json(found.model_dump_json())
    signature = f"By {found.who} at {found.time}" + (f": {found.why}" if found.why else "")
    say(f"Change {found.id}: {found.summary}", signature, *effect_lines(found.effects))
    if found.undone_by:
        say(f"Undone by change {found.undone_by}.")
    return None


def undo(ctx: typer.Context, change: ChangeId) -> None:
    """Undo a change, a merge or an undo included."""
    report(ctx, opened(ctx).curation.undo(change, **signing(ctx)))


def export(ctx: typer.Context) -> None:
    """Print every edit as JSON lines, which `changes apply` takes."""
    typer.echo(opened(ctx).curation.export_changes().encode(), nl=False)


def apply(ctx: typer.Context, file: Path, dry_run: DryRun = False, json: Json = False) -> None:
    """Apply a file of changes or edits, whole or not at all."""
    imported = opened(ctx).curation.import_changes(file.read_bytes(), dry_run=dry_run)
    if json:
        return say_json(imported.model_dump_json())
    verb = "Would apply" if dry_run else "Applied"
    return say(
        *(f"  {summary}" for summary in imported.summaries),
        f"{verb} {counted(imported.applied, 'change')}; {imported.skipped:,} already made.",
    )
