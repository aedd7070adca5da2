"""SVG elements, and the sizes and colours that they share. No ids, and no styles."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Literal
from xml.etree.ElementTree import Element, SubElement

from attnio.drawing.layout import RADIUS

Flow = Literal["out", "in"]

# Blue, amber and grey differ for every kind of colour blindness.
PAPER, INK, MUTED, RULE = "#ffffff", "#1b2230", "#586274", "#dfe3ea"
TOP_PATH, EDGE, NODE = "#2457d6", "#a9b3c4", "#7c889d"
STUB, INFLOWING = "#e5b25d", "#945600"


@dataclass(frozen=True)
class View:
    flow: Flow = "out"
    head: int | None = None

    @property
    def place(self) -> int:
        """In a list of the mean and then each head."""
        return 0 if self.head is None else self.head + 1

    def only(self, flow: Flow) -> dict[str, str]:
        """Attributes that hide a part in the other view."""
        return {} if flow == self.flow else {"display": "none"}


def radius(share: float) -> float:
    return 2.5 + (RADIUS - 2.5) * sqrt(min(share, 1))


def out_width(share: float) -> float:
    """Out-flow is spread over hundreds of edges, and the root keeps small shares apart."""
    return in_width(sqrt(share))


def in_width(share: float) -> float:
    return 0.7 + 7.3 * min(share, 1)


def sizes(scale: Callable[[float], float], shares: Iterable[float]) -> list[str]:
    return [f"{scale(share):.2f}" for share in shares]


def add(parent: Element, tag: str, kind: str = "", /, **attributes: object) -> Element:
    """`kind` is the class. An underscore in an attribute's name stands for a hyphen."""
    named = {name.replace("_", "-"): _value(value) for name, value in attributes.items()}
    return SubElement(parent, tag, {"class": kind, **named} if kind else named)


def write(
    parent: Element, text: str, kind: str, x: float, y: float, size: int, /, **attributes: object
) -> None:
    """`y` is the middle of the line."""
    attributes = {"fill": MUTED, **attributes}
    add(parent, "text", kind, x=x, y=y + size * 0.35, font_size=size, **attributes).text = text


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1f}"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
