"""`feedback`: marking paths good or bad."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.options import Json, opened
from api.cli.terminal import say, say_json, say_table, warn
from attnio import InvalidInputError

if TYPE_CHECKING:
    from attnio import AttnIO, Response
    from attnio.feedback import Mark, Marked

Who = Annotated[str | None, typer.Option(metavar="NAME", help="Your login by default.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Mark paths good or bad, for `train`.")
    group.command()(add)
    group.command("list")(list_marks)
    group.command()(remove)
    app.add_typer(group, name="feedback")


def add(
    ctx: typer.Context,
    rating: Annotated[Literal["good", "bad"], typer.Argument(metavar="good|bad")],
    utterances: Annotated[
        list[str],
        typer.Argument(
            metavar="UTTERANCE", help="One for each turn, in quotes. The user speaks last."
        ),
    ],
    fact: Annotated[
        list[str],
        typer.Option(metavar="ID", help="One for each of the path's steps, from `paths --json`."),
    ],
    wrong: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="One of those facts that is untrue.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="ID|NAME", help="The path's first entity.")
    ] = None,
    who: Who = None,
    key: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A mark with this key is added only once.")
    ] = None,
    json: Json = False,
) -> None:
    """Mark a path for a dialogue. This stores the dialogue."""
    marked = opened(ctx).feedback.add(
        utterances, fact, rating, wrong=wrong or (), start=start, who=who, key=key
    )
    if json:
        say_json(marked.model_dump_json())
    else:
        say(_marked_line(marked, rating))


def mark_reply(io: "AttnIO", dialogue: list[str], response: "Response", command: str) -> None:
    """`/good`, `/bad` or `/wrong` in a chat, with a number or without."""
    from attnio.feedback import told_paths

    word, _, number = (part.strip() for part in command.removeprefix("/").partition(" "))
    paths, wrong = told_paths(response), []
    if word == "wrong" and paths:
        wrong = [_stated_fact(io, response.reply.facts, number)]
        paths = [path for path in paths if any(step.fact in wrong for step in path.steps)]
    elif number:
        paths = [path for path in response.paths if str(path.rank) == number]
    if not paths:
        raise InvalidInputError("There is no such path to mark. /paths shows their numbers.")
    rating: Literal["good", "bad"] = "good" if word == "good" else "bad"
    for path in paths:
        warn(path.text, _marked_line(io.feedback.add(dialogue, path, rating, wrong=wrong), rating))


def _stated_fact(io: "AttnIO", facts: list[str], number: str) -> str:
    numbered = {str(place): fact for place, fact in enumerate(facts, 1)}
    if chosen := numbered.get(number or "1" * (len(facts) == 1)):
        return chosen
    for place, fact in zip(numbered, map(io.fact, facts), strict=True):
        warn(f"{place}  {fact.head.name} -{fact.relation}-> {fact.tail.name}")
    raise InvalidInputError("Say which of these is untrue, as in /wrong 1.")


def _marked_line(marked: "Marked", rating: str) -> str:
    done = f"Marked {rating}" if marked.changed else f"Already marked {rating}"
    return f"{done}, with its dialogue. To take it back: attnio feedback remove {marked.id}"


def list_marks(
    ctx: typer.Context,
    limit: int = 50,
    before: Annotated[str | None, typer.Option(metavar="NEXT", help="Only earlier ones.")] = None,
    json: Json = False,
) -> None:
    """List marks, latest first."""
    page = opened(ctx).feedback.list(limit=limit, before=before)
    if json:
        say_json(page.model_dump_json())
        return
    header = ["Mark", "Time (UTC)", "Who", "Rating", "Last turn", "Path"]
    say_table(header, list(map(_row, page.marks)))
    if page.next:
        warn(f"For earlier ones, add --before {page.next}.")


def _row(mark: "Mark") -> list[str]:
    facts = (
        f"{f.head.name} -{f.relation}-> {f.tail.name}{' (wrong)' * f.wrong}" for f in mark.facts
    )
    return [
        mark.id,
        mark.time[:19],
        mark.who,
        mark.rating,
        mark.dialogue[-1].text,
        "; ".join(facts),
    ]


def remove(
    ctx: typer.Context, mark: Annotated[str, typer.Argument(metavar="MARK")], who: Who = None
) -> None:
    """Remove a mark and its dialogue, for good."""
    say(f"Removed mark {opened(ctx).feedback.remove(mark, who=who).id} and its dialogue.")
