"""`load` and `unload`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.options import opened
from api.cli.terminal import counted, describe, progress_bars, say
from attnio import AttnIOError

if TYPE_CHECKING:
    from attnio import Loaded


def load(
    ctx: typer.Context,
    locations: Annotated[
        list[str],
        typer.Argument(metavar="FILE|URL", help="Also the names opendialkg and conceptnet."),
    ],
    source: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="One source for all files. Else each is named after itself."
        ),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Retract what the source has dropped. Needs --source.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Let --replace retract over half of the source.")
    ] = False,
    language: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="Keep only this language. Repeat it for several."),
    ] = None,
    min_weight: Annotated[float, typer.Option(help="Skip facts that weigh less.")] = 0.0,
) -> None:
    """Load facts from CSV, xlsx, JSON, Parquet, RDF or GraphML. The content tells which."""
    io = opened(ctx)
    together = source is not None or replace
    for done, files in enumerate([locations] if together else [[one] for one in locations]):
        try:
            with progress_bars() as progress:
                loaded = io.load(
                    files,
                    source=source,
                    replace=replace,
                    force=yes,
                    languages=language or (),
                    min_weight=min_weight,
                    progress=progress,
                )
        except (AttnIOError, OSError) as error:
            if len(locations) == 1:
                raise
            raise AttnIOError(_stopped(error, locations[:done], locations[done:])) from error
        _report(loaded)


def unload(ctx: typer.Context, source: Annotated[str, typer.Argument(metavar="SOURCE")]) -> None:
    """Retract a source's facts."""
    unloaded = opened(ctx).unload(source)
    say(f"{source}: {counted(unloaded.retracted, 'fact')} retracted.")


def _report(loaded: "Loaded") -> None:
    retracted = f", {loaded.retracted:,} retracted" if loaded.retracted else ""
    say(
        f"{loaded.source}: {counted(loaded.added, 'fact')} added, {loaded.present:,} already "
        f"present, {sum(loaded.skipped.values()):,} skipped{retracted}.",
        *(f"  {count:,} skipped: {reason}" for reason, count in loaded.skipped.items()),
    )


def _stopped(error: Exception, loaded: Sequence[str], left: Sequence[str]) -> str:
    # A reader's "Nothing was loaded" speaks for its own file, and would mislead here.
    cause = describe(error).removesuffix(" Nothing was loaded.")
    return f"{cause}\nLoaded: {', '.join(loaded) or 'nothing'}.\nNot loaded: {', '.join(left)}."
