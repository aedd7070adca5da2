"""An entity's other facts in the in-flow view: a stub for each, and the strongest in words."""

from math import cos, radians, sin
from xml.etree.ElementTree import Element

from attnio.drawing import marks
from attnio.drawing.labels import fitted, percent, relation_label, stated, width
from attnio.drawing.layout import INSET, TINY, Placed, Row
from attnio.drawing.marks import View, add, in_width, sizes, write
from attnio.explaining.schema import Inflowing

_ANGLES = (52, 78, 104, 130)
"""Clockwise from east, so the strongest stub points at its words."""
_LENGTH = 20


def add_inflowing(parent: Element, row: Row, step: int, column: Placed, view: View) -> None:
    facts = sorted(row.node.inflowing, key=lambda fact: -_shares(fact)[view.place])
    if not facts:
        return
    entity, x = row.node.entity, column.nodes
    at = {"data_entity": entity.id, "data_step": step}
    group = add(parent, "g", "inflowing in-flow", **at, **view.only("in"))
    add(group, "title").text = "\n".join(
        f"{stated(entity.name, fact.relation, fact.reverse, fact.name)}: "
        + percent(_shares(fact)[view.place])
        for fact in facts
    )
    for fact, angle in zip(facts, map(radians, _ANGLES), strict=False):
        widths = sizes(in_width, _shares(fact))
        add(
            group,
            "path",
            "flow",
            d=f"M{x:.1f} {row.y:.1f}l{_LENGTH * cos(angle):.1f} {_LENGTH * sin(angle):.1f}",
            stroke=marks.STUB,
            stroke_width=widths[view.place],
            stroke_linecap="round",
            data_out=widths,
            data_in=widths,
        )
    words = _words(facts[0], column.right - x - INSET)
    write(group, words, "fact", x + INSET, row.y + 17, TINY, fill=marks.INFLOWING)


def _shares(fact: Inflowing) -> list[float]:
    return [fact.in_flow, *fact.in_flow_heads]


def _words(fact: Inflowing, room: float) -> str:
    """The fact from head to tail, with the entity itself left out."""
    room -= width(" → ", TINY)
    relation = relation_label(fact.relation, TINY, room * 0.55)
    name = fitted(fact.name, TINY, room - width(relation, TINY))
    return f"{name} → {relation}" if fact.reverse else f"{relation} → {name}"
