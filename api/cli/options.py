"""The options that every command takes, before or after its name."""

from typing import Annotated, Any

import typer

import attnio

GENERATOR = ("generator", "generator_url", "generator_timeout")
SETTINGS = ("home", "db", "device", *GENERATOR)

Json = Annotated[bool, typer.Option("--json", help="Print JSON, alone on standard output.")]


def _remember(ctx: typer.Context, param: typer.CallbackParam, value: str | None) -> None:
    # `meta` is shared by a command and its parents, so the last value given wins.
    if value is not None:
        ctx.meta[f"attnio.{param.name}"] = value


def _setting(metavar: str, description: str) -> Any:
    return typer.Option(metavar=metavar, help=description, callback=_remember, expose_value=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"attnio {version('attnio')}")
        raise typer.Exit


def attnio_options(
    home: Annotated[
        str | None, _setting("FOLDER", "Where data and models are kept. Or set ATTNIO_HOME.")
    ] = None,
    db: Annotated[
        str | None, _setting("URL", "A Neo4j URL; embedded if unset. Or set ATTNIO_DB.")
    ] = None,
    device: Annotated[str | None, _setting("auto|cpu|cuda", "Where the model runs.")] = None,
    generator: Annotated[
        str | None,
        _setting(
            "MODEL",
            "What writes replies: tuned, plain, a Hugging Face name or folder, or a model at "
            "--generator-url. Or set ATTNIO_GENERATOR.",
        ),
    ] = None,
    generator_url: Annotated[
        str | None,
        _setting("URL", "An OpenAI-compatible server. Or set ATTNIO_GENERATOR_URL."),
    ] = None,
    generator_timeout: Annotated[
        str | None,
        _setting(
            "SECONDS", "How long your model has for a reply. Or set ATTNIO_GENERATOR_TIMEOUT."
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Ranked knowledge graph paths and a grounded reply for any conversation.

    New here? Run `attnio demo`.
    """


def share_settings(group: Any) -> None:
    """Give a group's settings to every command below it."""
    shared = [param for param in group.params if param.name in SETTINGS]
    for command in getattr(group, "commands", {}).values():
        command.params.extend(shared)
        share_settings(command)


def setting(ctx: typer.Context, name: str) -> str | None:
    value: str | None = ctx.meta.get(f"attnio.{name}")
    return value


def given(ctx: typer.Context, *names: str) -> dict[str, Any]:
    return {name: setting(ctx, name) for name in names}


def opened(ctx: typer.Context) -> "attnio.AttnIO":
    """The service, closed when the command ends."""
    return ctx.with_resource(attnio.AttnIO(**given(ctx, *SETTINGS)))
