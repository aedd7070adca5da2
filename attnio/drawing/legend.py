"""The key under a picture."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from attnio.drawing import marks
from attnio.drawing.labels import width
from attnio.drawing.layout import GAP, MARGIN, SMALL
from attnio.drawing.marks import Flow, View, add, in_width, out_width, radius, write

WIDTH = 680

_SAMPLES = (0.01, 0.25, 1.0)
_LINE, _APART = 22, 24


@dataclass(frozen=True)
class Key:
    top_path: str
    figures: str
    """What the percentages beside the names are."""
    caveat: str

    @property
    def height(self) -> int:
        return 84 if self.caveat else 62


def add_legend(svg: Element, y: float, right: float, view: View, key: Key) -> None:
    legend = add(svg, "g", "legend")
    add(legend, "path", "rule", d=f"M{MARGIN} {y:.1f}H{right:.1f}", stroke=marks.RULE)
    first, second = y + 20, y + 44
    x = _words(legend, "Attention", MARGIN, first, font_weight=600)
    for share in _SAMPLES:
        size = radius(share)
        add(legend, "circle", "sample", cx=x + size, cy=first, r=size, fill=marks.NODE)
        x = _words(legend, f"{share:.0%}", x + 2 * size + 4, first)
    _flow(legend, "out", x + _APART, first, view)
    inward, end = _flow(legend, "in", x + _APART, first, view)
    after = _line(inward, "sample stub", end + _APART, first, marks.STUB, 3)
    _words(inward, "The entity’s other facts", after, first)

    x = _line(legend, "sample top", MARGIN, second, marks.TOP_PATH, 4)
    x = _words(legend, key.top_path, x, second) + _APART
    x = _words(legend, "← A step that runs against its fact", x, second) + _APART
    if key.caveat:
        _words(legend, key.caveat, MARGIN, second + 22, font_weight=600)
    write(legend, key.figures, "key figures", x, second, SMALL)


def _flow(legend: Element, flow: Flow, x: float, y: float, view: View) -> tuple[Element, float]:
    scale = out_width if flow == "out" else in_width
    group = add(legend, "g", f"{flow}-flow", **view.only(flow))
    x = _words(group, f"{flow.title()}-flow", x, y, font_weight=600)
    for share in _SAMPLES:
        x = _words(group, f"{share:.0%}", _line(group, "sample", x, y, marks.EDGE, scale(share)), y)
    return group, x


def _line(group: Element, kind: str, x: float, y: float, colour: str, size: float) -> float:
    add(group, "path", kind, d=f"M{x:.1f} {y:.1f}h{_LINE}", stroke=colour, stroke_width=size)
    return x + _LINE + 4


def _words(group: Element, text: str, x: float, y: float, **look: object) -> float:
    write(group, text, "key", x, y, SMALL, **look)
    return x + width(text, SMALL, bool(look)) + GAP + 2
