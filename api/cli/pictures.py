"""The options of `paths` and `eval` that explain and draw."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.terminal import warn
from attnio import InvalidInputError

if TYPE_CHECKING:
    from attnio import Explanation

Without = Annotated[
    list[str] | None, typer.Option(metavar="FACT_ID", help="Rank as if this fact were absent.")
]
WhyNot = Annotated[
    str | None, typer.Option(metavar="NAME", help="Say where this expected entity was lost.")
]
Svg = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the attention's picture.")]
Html = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a page with every view and a table.")
]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the figures, as .svg, .png or .pdf.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace a picture that exists.")]


def write_pictures(
    explanation: "Explanation", svg: Path | None, html: Path | None, overwrite: bool
) -> None:
    """If either file is refused, neither is written."""
    from attnio.destination import written

    if svg and html and svg.resolve() == html.resolve():
        raise InvalidInputError(f"--svg and --html both name {svg}. Give each a file of its own.")
    wanted = [(p, draw) for p, draw in ((svg, explanation.svg), (html, explanation.html)) if p]
    with ExitStack() as files:
        for path, draw in wanted:
            files.enter_context(written(path, overwrite)).write(draw().encode())
    warn(*(f"Wrote {path}" for path, _ in wanted))
