"""The options that every command that makes a change takes, and its report."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from api.cli.options import Json
from api.cli.terminal import say, say_json

if TYPE_CHECKING:
    from attnio import Edited
    from attnio.curation.curator import Signing
    from graph_store.curation.changes import Effect

_EFFECTS_SHOWN = 20

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and stop.")]


def _options(
    who: Annotated[str | None, typer.Option(metavar="NAME", help="Your login by default.")] = None,
    why: Annotated[str, typer.Option(metavar="TEXT", help="The reason, for the history.")] = "",
    key: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A change with this key is made only once.")
    ] = None,
    based_on: Annotated[
        int | None, typer.Option(metavar="REVISION", help="Refuse to overwrite a later change.")
    ] = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Only its signature is used."""


def signed(command: Callable[..., None]) -> Callable[..., None]:
    """A command with those options too. It reads them with `signing`."""
    own, added = inspect.signature(command), inspect.signature(_options).parameters

    @wraps(command)
    def run(**values: Any) -> None:
        command(**{name: values[name] for name in own.parameters})

    run.__annotations__ = command.__annotations__ | _options.__annotations__
    both = own.replace(parameters=[*own.parameters.values(), *added.values()])
    run.__signature__ = both  # type: ignore[attr-defined]
    return run


def signing(ctx: typer.Context) -> "Signing":
    given = ctx.params
    return {
        "who": given["who"],
        "why": given["why"],
        "key": given["key"],
        "based_on": given["based_on"],
        "dry_run": given["dry_run"],
    }


def report(ctx: typer.Context, edited: "Edited") -> None:
    if ctx.params["json"]:
        say_json(edited.model_dump_json())
    elif not edited.changed:
        since = f", since change {edited.change}" if edited.change else ""
        say(f"Nothing to do: it is so already{since}.")
    elif edited.change is None:
        say(f"Would {edited.summary}", *effect_lines(edited.effects), "Nothing was changed.")
    else:
        say(f"Change {edited.change}: {edited.summary}", *effect_lines(edited.effects))


def effect_lines(effects: "tuple[Effect, ...]") -> list[str]:
    lines = list(map(_effect_line, effects[:_EFFECTS_SHOWN]))
    more = len(effects) - len(lines)
    return lines + [f"  And {more:,} more. --json has them all."] * bool(more)


def _effect_line(effect: "Effect") -> str:
    differences = "; ".join(
        f"{field} {_shown(effect.before[field])} -> {_shown(value)}"
        for field, value in effect.after.items()
        if value != effect.before[field]
    )
    named = effect.text if effect.text == effect.id else f"{effect.id}  {effect.text}"
    return f"  {named}: {differences or 'as it was'}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return f"[{', '.join(value)}]"
    return "none" if value is None else str(value)
