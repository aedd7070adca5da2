"""`paths` and `chat`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from api.cli import pictures
from api.cli.feedback import mark_reply
from api.cli.options import Json, opened
from api.cli.terminal import counted, hint_if_empty, say, say_json, say_table, warn
from attnio import AttnIOError

if TYPE_CHECKING:
    from attnio import Path, Ranking, Response

_CHAT_HELP = (
    "/paths shows the paths behind the last reply, /new starts again, /quit or Ctrl-D ends. "
    "/good, /bad and /wrong mark that reply for training, which stores the dialogue."
)
_MARKS = ("/good", "/bad", "/wrong")


def paths(
    ctx: typer.Context,
    utterances: Annotated[
        list[str],
        typer.Argument(
            metavar="UTTERANCE", help="One for each turn, in quotes. The user speaks last."
        ),
    ],
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Start at this name or id, in place of linking."),
    ] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", help="How many paths to print.")] = 10,
    max_hops: Annotated[int, typer.Option(metavar="N", help="The most steps in a path.")] = 2,
    source: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Walk only this source's facts.")
    ] = None,
    without: pictures.Without = None,
    why_not: pictures.WhyNot = None,
    svg: pictures.Svg = None,
    html: pictures.Html = None,
    overwrite: pictures.Overwrite = False,
    json: Json = False,
) -> None:
    """Rank the paths that belong in the next turn."""
    io = opened(ctx)
    hint_if_empty(io)
    walk: Any = {"k": k, "start": start or None, "sources": source or None, "max_hops": max_hops}
    explained = None
    if without or why_not is not None or svg or html:
        explained = io.explain(utterances, without=without or (), why_not=why_not, **walk)
        pictures.write_pictures(explained, svg, html, overwrite)
    ranking = explained or io.paths(utterances, **walk)
    if json:
        say_json(ranking.model_dump_json())
    else:
        show_ranking(ranking)
        if explained and explained.why_not:
            say(explained.why_not.text)


def chat(ctx: typer.Context) -> None:
    """Hold a conversation in the terminal."""
    from attnio.schema import MAX_TURNS

    io = opened(ctx)
    hint_if_empty(io)
    io.warm()
    warn(_CHAT_HELP)
    turns: list[str] = []
    last: Response | None = None
    for line in _lines():
        if line == "/new":
            turns, last = [], None
        elif line == "/paths" and last is not None:
            show_ranking(last)
            facts, generator = counted(len(last.reply.facts), "fact"), last.reply.generator
            say(f"The reply states {facts}, and was written by `{generator}`.")
        elif line.split()[0] in _MARKS and last is not None:
            with _going_on():
                mark_reply(io, turns[:-1][-MAX_TURNS:], last, line)
        elif line.startswith("/"):
            warn(_CHAT_HELP)
        else:
            with _going_on():
                last = io.respond([*turns, line][-MAX_TURNS:])
                say(last.reply.text)
                turns += [line, last.reply.text]


@contextmanager
def _going_on() -> Iterator[None]:
    try:
        yield
    except AttnIOError as error:
        warn(f"Error: {error}")


def show_ranking(ranking: "Ranking") -> None:
    if not ranking.paths:
        reason = (
            "no fact leads from what it names" if ranking.entities else "it names no known entity"
        )
        say(f"No paths for this dialogue: {reason}.")
        return
    starts = ", ".join(f"{entity.name} {entity.attention:.2f}" for entity in ranking.entities)
    say(f"Attention starts at: {starts}")
    say_table(("#", "Prob.", "Out-flow", "In-flow", "Path"), [_row(path) for path in ranking.paths])
    if not ranking.answerable:
        say("None of these paths seems to give what the last turn asks for.")
    say(*(f"{cut.name}: {counted(cut.left_out, 'fact')} not scored." for cut in ranking.cuts))


def _row(path: "Path") -> tuple[str, ...]:
    arrows = (
        f"<-{step.relation}- {step.to.name}"
        if step.reverse
        else f"-{step.relation}-> {step.to.name}"
        for step in path.steps
    )
    return (
        str(path.rank),
        f"{path.probability:.3f}",
        " ".join(f"{step.out_flow:.2f}" for step in path.steps),
        " ".join(f"{step.in_flow:.2f}" for step in path.steps),
        " ".join([path.steps[0].from_.name, *arrows]),
    )


def _lines() -> Iterator[str]:
    """What the user types, without blank lines, until they leave."""
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` editing and history)
    with suppress(EOFError, KeyboardInterrupt):
        while (line := input("> " if interactive else "").strip()) != "/quit":
            if line:
                yield line
