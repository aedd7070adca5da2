"""`search`, `facts` and `relations`: finding what to edit."""

from typing import Annotated

import typer

from api.cli.options import Json, opened
from api.cli.terminal import say_json, say_table, warn


def register(app: typer.Typer) -> None:
    for command in (search, facts, relations):
        app.command()(command)


def search(ctx: typer.Context, text: str, limit: int = 10, json: Json = False) -> None:
    """Find entities by name, or the start of one."""
    found = opened(ctx).search(text, limit)
    if json:
        return say_json(found.model_dump_json())
    rows = [
        [e.id, e.name, f"{e.namespace} {e.language}".strip(), f"{e.degree:,}", ", ".join(e.aliases)]
        for e in found.entities
    ]
    return say_table(["Id", "Name", "From", "Facts", "Aliases"], rows)


def facts(
    ctx: typer.Context,
    entity: Annotated[str, typer.Argument(help="An id, or a name that only it has.")],
    retracted: Annotated[bool, typer.Option("--retracted", help="List those instead.")] = False,
    limit: int = 100,
    after: Annotated[str | None, typer.Option(metavar="ID", help="Go on from this fact.")] = None,
    json: Json = False,
) -> None:
    """List an entity's facts, with their ids."""
    page = opened(ctx).facts(entity, limit, after, retracted=retracted)
    if json:
        return say_json(page.model_dump_json())
    rows = [
        [
            f.id,
            f.head.name,
            f.relation,
            f.tail.name,
            f"{f.weight:g}",
            ", ".join(f.sources),
            f.status,
        ]
        for f in page.facts
    ]
    say_table(["Id", "Head", "Relation", "Tail", "Weight", "Sources", "Status"], rows)
    if page.next:
        warn(f"For more, add --after {page.next}.")
    return None


def relations(ctx: typer.Context, json: Json = False) -> None:
    """List the relations, with their wordings."""
    found = opened(ctx).relations()
    if json:
        return say_json(found.model_dump_json())
    rows = [[each.name, f"{each.facts:,}", each.wording or ""] for each in found.relations]
    return say_table(["Relation", "Facts", "Wording"], rows)
