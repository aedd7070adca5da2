"""A result as one SVG."""

from collections.abc import Sequence
from math import ceil
from typing import get_args
from xml.etree.ElementTree import Element, tostring

from attnio.drawing import legend, marks
from attnio.drawing.choosing import chosen
from attnio.drawing.columns import Painter
from attnio.drawing.labels import FONT, printable
from attnio.drawing.layout import MARGIN, NAME, TOP, laid_out
from attnio.drawing.marks import Flow, View, add, write
from attnio.drawing.subgraph import Column, explained, ranked
from attnio.explaining.schema import Explanation, Picture
from attnio.schema import Ranking
from graph_store.errors import InvalidInputError

_NO_START = "Nothing to draw: the dialogue names no known entity."


def of_explanation(
    explanation: Explanation, picture: Picture, flow: Flow = "out", head: int | None = None
) -> str:
    heads = explanation.heads
    if flow not in get_args(Flow):
        raise InvalidInputError(f"flow: expected 'out' or 'in', not {flow!r}.")
    if head is not None and (type(head) is not int or head not in range(heads)):
        raise InvalidInputError(f"head: expected 0 to {heads - 1}, or None for their mean.")
    asked = explanation.why_not.rank if explanation.why_not else None
    columns = chosen(explained(explanation), picture, asked)
    figures = f"mean of {heads} heads" if head is None else f"head {head}"
    return _svg(explanation, columns, View(flow, head), f"Figures: attention, {figures}")


def of_paths(ranking: Ranking) -> str:
    columns = chosen(ranked(ranking), Picture())
    return _svg(ranking, columns, View(), "Figures: attention along the returned paths")


def _svg(ranking: Ranking, columns: Sequence[Column], view: View, figures: str) -> str:
    placed = laid_out(columns)
    right = max(placed[-1].right, legend.WIDTH)
    bottom = max((row.y + row.height for column in placed for row in column.rows), default=TOP) - 6
    size = ceil(right + MARGIN), ceil(bottom + legend.HEIGHT * bool(columns[0].nodes))
    svg = _root(ranking, view, *size)
    add(svg, "rect", "background", width=size[0], height=size[1], fill=marks.PAPER)
    if columns[0].nodes:
        for step, column in enumerate(placed):
            Painter(step, column, placed[step - 1], view).paint(svg)
        legend.add_legend(svg, bottom, right, view, figures)
    else:
        write(svg, _NO_START, "empty", MARGIN, size[1] / 2, NAME)
    return tostring(svg, encoding="unicode")


def _root(ranking: Ranking, view: View, width: int, height: int) -> Element:
    top = f"The top path: {printable(ranking.paths[0].text)}" if ranking.paths else "No path."
    attributes = {
        "xmlns": "http://www.w3.org/2000/svg",
        "class": "attention",
        "width": str(width),
        "height": str(height),
        "viewBox": f"0 0 {width} {height}",
        "role": "img",
        "aria-label": f"Attention and its {view.flow}-flow, hop by hop. {top}",
        "font-family": FONT,
        "direction": "ltr",
        "fill": "none",
    }
    return Element("svg", attributes)
