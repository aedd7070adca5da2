"""A result as one SVG."""

from collections.abc import Sequence
from math import ceil
from typing import get_args
from xml.etree.ElementTree import Element, tostring

from attnio.drawing import legend, marks
from attnio.drawing.choosing import chosen
from attnio.drawing.columns import Painter
from attnio.drawing.labels import FONT, percent, printable
from attnio.drawing.layout import MARGIN, NAME, TOP, laid_out
from attnio.drawing.legend import Key
from attnio.drawing.marks import Flow, View, add, write
from attnio.drawing.subgraph import Column, explained, ranked
from attnio.explaining.schema import Explanation, Picture
from attnio.schema import Ranking
from graph_store.errors import InvalidInputError

_LEAST_WIDTH = 400
_NO_START = "Nothing to draw: the dialogue names no known entity."


def of_explanation(
    explanation: Explanation,
    picture: Picture,
    flow: Flow = "out",
    head: int | None = None,
    with_legend: bool = True,
) -> str:
    heads = explanation.heads
    if flow not in get_args(Flow):
        raise InvalidInputError(f"flow: expected 'out' or 'in', not {flow!r}.")
    if head is not None and (type(head) is not int or head not in range(heads)):
        raise InvalidInputError(f"head: expected 0 to {heads - 1}, or None for their mean.")
    asked = explanation.why_not.rank if explanation.why_not else None
    columns = chosen(explained(explanation), picture, asked)
    figures = f"mean of {heads} heads" if head is None else f"head {head}"
    key = _key(explanation, figures, len(explanation.without))
    return _svg(explanation, columns, View(flow, head), key if with_legend else None)


def of_paths(ranking: Ranking) -> str:
    columns = chosen(ranked(ranking), Picture())
    return _svg(ranking, columns, View(), _key(ranking, "along the returned paths"))


def _key(ranking: Ranking, figures: str, hidden: int = 0) -> Key:
    caveats = [f"Ranked with {hidden} fact{'s' * (hidden > 1)} hidden."] if hidden else []
    top = "Top path"
    if not ranking.paths:
        caveats.append("No path leads from what the dialogue names.")
    else:
        top += f", probability {percent(ranking.paths[0].probability)}"
        if not ranking.answerable:
            caveats.append("No path seems to give what the last turn asks for.")
    return Key(top, f"Figures: attention, {figures}", " ".join(caveats))


def _svg(ranking: Ranking, columns: Sequence[Column], view: View, key: Key | None) -> str:
    key = key if columns[0].nodes else None
    placed = laid_out(columns)
    right = max(placed[-1].right, legend.WIDTH if key else _LEAST_WIDTH)
    bottom = max((row.y + row.height for column in placed for row in column.rows), default=TOP) - 6
    size = ceil(right + MARGIN), ceil(bottom + (key.height if key else 0))
    svg = _root(ranking, view, *size)
    add(svg, "rect", "background", width=size[0], height=size[1], fill=marks.PAPER)
    for step, column in enumerate(placed):
        if column.rows:
            Painter(step, column, placed[step - 1], view).paint(svg)
        else:
            write(svg, _NO_START, "empty", MARGIN, size[1] / 2, NAME)
    if key:
        legend.add_legend(svg, bottom, right, view, key)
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
