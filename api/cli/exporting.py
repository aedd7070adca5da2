"""`export` and `shape`."""

import sys
from typing import Annotated

import typer

from api.cli.options import Json, opened
from api.cli.terminal import counted, hint_if_empty, say, say_json, say_table, warn
from attnio import InvalidInputError


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(shape)


def export(
    ctx: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Add .gz to gzip it. - is standard output.")
    ],
    file_format: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="csv|parquet|nt|graphml", help="Else the file's extension says."
        ),
    ] = None,
    entity: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|ID", help="Only the facts around it. Repeat it for several."),
    ] = None,
    hops: Annotated[
        int | None, typer.Option(metavar="N", help="How far from --entity to go; 1 if unset.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
) -> None:
    """Write the graph, or a neighbourhood, to a file that loads back."""
    piped = file == "-"
    if piped and sys.stdout.isatty():
        raise InvalidInputError("Standard output is a terminal. Pipe it, or give a file's name.")
    exported = opened(ctx).export(
        sys.stdout.buffer if piped else file,
        format=file_format,
        entities=entity,
        hops=hops,
        overwrite=overwrite,
    )
    if not piped:
        say(f"{file}: {counted(exported.facts, 'fact')} between {_entities(exported.entities)}.")
    if exported.orphans:
        warn(f"Left out {_entities(exported.orphans)} with no fact. A backup keeps them.")


def shape(
    ctx: typer.Context,
    limit: Annotated[int, typer.Option(metavar="N", help="How long each list may be.")] = 10,
    as_json: Json = False,
) -> None:
    """Report the graph's components, hubs, orphans and relations."""
    io = opened(ctx)
    found = io.shape(limit)
    if as_json:
        say_json(found.model_dump_json())
        return
    say(
        f"{counted(found.facts, 'fact')} of {counted(found.relation_count, 'relation')}, "
        f"{_entities(found.entities)}, {counted(found.component_count, 'component')}.",
        f"{counted(found.orphan_count, 'orphan')}, {_entities(found.leaves)} with one fact, "
        f"{counted(found.self_loops, 'self-loop')}.",
    )
    components = [(one.hub.name, f"{one.entities:,}") for one in found.components]
    relations = [(r.name, f"{r.facts:,}", f"{r.heads:,}", f"{r.tails:,}") for r in found.relations]
    for header, rows in (
        (("Component around", "Entities"), components),
        (("Hub", "Facts", "Id"), [(hub.name, f"{hub.facts:,}", hub.id) for hub in found.hubs]),
        (("Orphan", "Id"), [(orphan.name, orphan.id) for orphan in found.orphans]),
        (("Relation", "Facts", "Heads", "Tails"), relations),
    ):
        if rows:
            say("")
            say_table(header, rows)
    hint_if_empty(io)


def _entities(count: int) -> str:
    return f"{count:,} {'entity' if count == 1 else 'entities'}"
