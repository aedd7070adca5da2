"""`fact`, `entity` and `relation`: the commands that edit the graph."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.options import opened
from api.cli.signing import report, signed, signing

if TYPE_CHECKING:
    from attnio.curation.curator import FactOf

Entity = Annotated[str, typer.Argument(metavar="ENTITY", help="An id or an exact name.")]
Fact = Annotated[
    list[str], typer.Argument(metavar="FACT", help="An id, or a head, a relation and a tail.")
]
Weight = Annotated[float | None, typer.Option(help="How much it counts. Files give 1 by default.")]
Part = Annotated[str | None, typer.Option(metavar="NAME")]
Labels = Annotated[list[str] | None, typer.Option(metavar="TEXT", help="Repeat it for several.")]


def register(app: typer.Typer) -> None:
    _group(app, "fact", "Edit facts.", add, retract, restore, correct, reweight, allow)
    _group(app, "entity", "Edit entities.", create, rename, label, merge)
    _group(app, "relation", "Give a relation its wording.", word)


def _group(app: typer.Typer, name: str, about: str, *commands: Callable[..., None]) -> None:
    group = typer.Typer(no_args_is_help=True, help=about)
    for command in commands:
        group.command()(signed(command))
    app.add_typer(group, name=name)


def _fact(parts: list[str]) -> "FactOf":
    match parts:
        case [fact]:
            return fact
        case [head, relation, tail]:
            return head, relation, tail
    raise typer.BadParameter("Give an id, or a head, a relation and a tail, each in quotes.")


def add(ctx: typer.Context, head: str, relation: str, tail: str, weight: Weight = None) -> None:
    """Add a fact. An end that the graph lacks is created."""
    report(ctx, opened(ctx).curation.add(head, relation, tail, weight, **signing(ctx)))


def retract(ctx: typer.Context, fact: Fact) -> None:
    """Take a fact out of the graph. No load brings it back."""
    report(ctx, opened(ctx).curation.retract(_fact(fact), **signing(ctx)))


def restore(ctx: typer.Context, fact: Fact) -> None:
    """Bring back a retracted fact."""
    report(ctx, opened(ctx).curation.restore(_fact(fact), **signing(ctx)))


def correct(
    ctx: typer.Context,
    fact: Fact,
    head: Part = None,
    relation: Part = None,
    tail: Part = None,
    weight: Weight = None,
) -> None:
    """Replace a fact's head, relation or tail."""
    edited = opened(ctx).curation.correct(
        _fact(fact), head=head, relation=relation, tail=tail, weight=weight, **signing(ctx)
    )
    report(ctx, edited)


def reweight(
    ctx: typer.Context,
    fact: Fact,
    weight: Annotated[float | None, typer.Option(help="Without it, its sources' weight.")] = None,
) -> None:
    """Set a fact's weight."""
    report(ctx, opened(ctx).curation.reweight(_fact(fact), weight, **signing(ctx)))


def allow(ctx: typer.Context, fact: Fact) -> None:
    """Let answers use a fact that is flagged as offensive."""
    report(ctx, opened(ctx).curation.allow(_fact(fact), **signing(ctx)))


def create(
    ctx: typer.Context,
    name: str,
    alias: Labels = None,
    type: Labels = None,
    own_id: Annotated[
        str | None, typer.Option(help="Your id for it. A namesake needs one.")
    ] = None,
) -> None:
    """Create an entity."""
    edited = opened(ctx).curation.create(
        name, aliases=alias or (), types=type or (), own_id=own_id, **signing(ctx)
    )
    report(ctx, edited)


def rename(ctx: typer.Context, entity: Entity, name: str) -> None:
    """Rename an entity. Its source's name stays as an alias."""
    report(ctx, opened(ctx).curation.rename(entity, name, **signing(ctx)))


def label(
    ctx: typer.Context,
    entity: Entity,
    add_alias: Labels = None,
    remove_alias: Labels = None,
    add_type: Labels = None,
    remove_type: Labels = None,
) -> None:
    """Edit an entity's aliases and types."""
    edited = opened(ctx).curation.label(
        entity,
        add_aliases=add_alias or (),
        remove_aliases=remove_alias or (),
        add_types=add_type or (),
        remove_types=remove_type or (),
        **signing(ctx),
    )
    report(ctx, edited)


def merge(
    ctx: typer.Context,
    entity: Entity,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The entity that stays.")],
) -> None:
    """Merge a duplicate into another entity."""
    report(ctx, opened(ctx).curation.merge(entity, into, **signing(ctx)))


def word(
    ctx: typer.Context,
    relation: str,
    wording: Annotated[
        str | None, typer.Argument(help='Such as "was directed by". Without it, its name.')
    ] = None,
) -> None:
    """Set the words that stand between a relation's head and tail."""
    report(ctx, opened(ctx).curation.word(relation, wording, **signing(ctx)))
