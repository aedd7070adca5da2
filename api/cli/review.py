"""`review` and `propose`: working the queue, and adding to it from text."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.options import Json, opened
from api.cli.signing import DryRun, report, signed, signing
from api.cli.terminal import counted, say, say_json, say_table, warn

if TYPE_CHECKING:
    from attnio import ReviewItem

Item = Annotated[str, typer.Argument(metavar="ITEM", help="An id from `attnio review list`.")]
_KINDS = "duplicate, misfit, contradiction, marked, offensive or proposal."


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="List and decide on what needs a curator.")
    group.command("list")(list_items)
    group.command()(signed(accept))
    group.command()(signed(reject))
    app.add_typer(group, name="review")
    app.command()(propose)


def list_items(
    ctx: typer.Context,
    kind: Annotated[str | None, typer.Option("--kind", metavar="KIND", help=_KINDS)] = None,
    limit: int = 20,
    after: Annotated[str | None, typer.Option(metavar="NEXT", help="From the page before.")] = None,
    json: Json = False,
) -> None:
    """List the queue, the most important first. After a load, this analyses the graph."""
    page = opened(ctx).review.list(kind, limit=limit, after=after)
    if json:
        return say_json(page.model_dump_json())
    for item in page.items:
        say(*_lines(item), "")
    counts = ", ".join(f"{count:,} {name}" for name, count in page.counts.items() if count)
    say(f"Waiting: {counts}." if counts else "Nothing is waiting.")
    if page.next:
        warn(f"For more, add --after {page.next}")
    return None


def _lines(item: "ReviewItem") -> list[str]:
    parts = [f"{each.id}  {each.name}, {counted(each.degree, 'fact')}" for each in item.entities]
    parts += [f"{f.id}  {f.head.name} | {f.relation} | {f.tail.name}" for f in item.facts]
    shown = parts if len(parts) > 1 else [item.title]
    details = [*shown, item.reason, f"accept: {item.accept}", f"reject: {item.reject}"]
    return [f"{item.id}  score {item.score:.2f}", *(f"  {line}" for line in details)]


def accept(
    ctx: typer.Context,
    item: Item,
    into: Annotated[
        str | None, typer.Option(metavar="ID", help="Which of two duplicates stays.")
    ] = None,
) -> None:
    """Keep the fact, allow it, add the proposal or make the merge."""
    report(ctx, opened(ctx).review.accept(item, into=into, **signing(ctx)))


def reject(
    ctx: typer.Context,
    item: Item,
    fact: Annotated[
        str | None, typer.Option(metavar="ID", help="Which fact of a contradiction to retract.")
    ] = None,
) -> None:
    """Retract the fact, drop the proposal or keep the two apart."""
    report(ctx, opened(ctx).review.reject(item, fact=fact, **signing(ctx)))


def propose(
    ctx: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="English text, or - for the input.")],
    who: Annotated[str | None, typer.Option(metavar="NAME", help="Your login by default.")] = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Put the facts that a text states on the review queue."""
    from attnio.review.passages import read_passage

    text = read_passage(sys.stdin.buffer if file == "-" else Path(file))
    found = opened(ctx).review.propose(text, who=who, dry_run=dry_run)
    if json:
        return say_json(found.model_dump_json())
    rows = [
        [p.id, f"{p.head.name} | {p.relation} | {p.tail.name}", f"{p.confidence:.2f}", p.outcome]
        for p in found.proposals
    ]
    if rows:
        say_table(["Item", "Fact", "Confidence", "Outcome"], rows)
    queued = counted(sum(each.outcome == "queued" for each in found.proposals), "proposal")
    return say(f"{'Would queue' if dry_run else 'Queued'} {queued}. The graph is unchanged.")
