"""One column of a picture: its edges, its nodes and its hubs' "n more"."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from attnio.drawing import marks
from attnio.drawing.inflowing import add_inflowing
from attnio.drawing.labels import isolated, percent, printable, stated
from attnio.drawing.layout import (
    BEND,
    GAP,
    INSET,
    JOIN,
    MARGIN,
    NAME,
    SMALL,
    Lane,
    Placed,
    Row,
    lane_y,
    pill_width,
)
from attnio.drawing.marks import View, add, in_width, out_width, radius, sizes, write


@dataclass(frozen=True)
class Painter:
    step: int
    column: Placed
    before: Placed
    view: View

    def paint(self, svg: Element) -> None:
        group = add(svg, "g", "column", data_step=self.step)
        rows = self.column.rows
        self._heading(group)
        for row in rows:
            if row.origin:
                self._more_below(group, row, row.origin)
        lanes = [(row, place, lane) for row in rows for place, lane in enumerate(row.lanes)]
        for row, place, lane in sorted(lanes, key=lambda each: 1 in each[2].edge.ranks):
            self._edge(group, row, place, lane)
        for row in (row for row in rows if not row.origin):
            add_inflowing(group, row, self.step, self.column, self.view)
            self._node(group, row)
            if row.more and not row.drawn:
                x = self.column.nodes + row.length
                self._pill(self._more(group, row, self.step + 1), row, x, row.y)

    def _heading(self, group: Element) -> None:
        column, text = self.column, f"Hop {self.step}" if self.step else "Start"
        write(group, text, "heading", column.lanes, MARGIN, SMALL, font_weight=600)
        rule = f"M{column.lanes:.1f} {MARGIN + 12}H{column.right:.1f}"
        add(group, "path", "rule", d=rule, stroke=marks.RULE)

    def _leaving(self, origin: Row, y: float) -> str:
        x = self.column.left + (origin.down if y > origin.y else origin.up)
        start = f"M{self.before.nodes + origin.length:.1f} {origin.y:.1f}"
        return start + _bend(x, origin.y, x + BEND, y)

    def _edge(self, parent: Element, row: Row, place: int, lane: Lane) -> None:
        edge, step, y, x = lane.edge, lane.edge.step, lane_y(row, place), self.column.nodes
        top, head = 1 in edge.ranks, self.view.place
        group = add(
            parent,
            "g",
            "edge top" if top else "edge",
            data_fact=step.fact,
            data_step=self.step,
            data_from=step.from_.id,
            data_to=step.to.id,
            data_paths=edge.ranks,
        )
        add(group, "title").text = (
            f"{stated(step.from_.name, step.relation, step.reverse, step.to.name)}\n"
            f"out-flow {percent(edge.out_flow[head])}, in-flow {percent(edge.in_flow[head])}"
        )
        line = self._leaving(lane.origin, y) + _bend(x - JOIN + 4, y, x, row.y)
        widths = {"out": sizes(out_width, edge.out_flow), "in": sizes(in_width, edge.in_flow)}
        reach = f"M{self.column.lanes:.1f} {y - 6:.1f}H{x - JOIN / 2:.1f}"
        add(group, "path", "hit", d=reach, stroke_width=24, pointer_events="stroke")
        add(
            group,
            "path",
            "flow",
            d=line,
            stroke=marks.TOP_PATH if top else marks.EDGE,
            stroke_width=widths[self.view.flow][head],
            data_out=widths["out"],
            data_in=widths["in"],
        )
        look = {"fill": marks.TOP_PATH, "font_weight": 600} if top else {}
        write(group, lane.label, "relation", self.column.lanes, y - 11, SMALL, **look)

    def _node(self, parent: Element, row: Row) -> None:
        node, x, radii = row.node, self.column.nodes, sizes(radius, row.node.attention)
        group = add(
            parent,
            "g",
            "node top" if row.top else "node",
            data_entity=node.entity.id,
            data_step=self.step,
            data_paths=node.ranks,
        )
        name, figure = (
            isolated(printable(node.entity.name)),
            percent(node.attention[self.view.place]),
        )
        add(group, "title").text = f"{name}\nattention {figure}"
        fill = marks.TOP_PATH if row.top else marks.NODE
        add(group, "circle", cx=x, cy=row.y, r=radii[self.view.place], fill=fill, data_r=radii)
        look = {"font_weight": 600} if row.top else {}
        write(group, row.name, "name", x + INSET, row.y, NAME, fill=marks.INK, **look)
        write(group, figure, "value", x + row.length - GAP, row.y, SMALL, text_anchor="end")

    def _more_below(self, parent: Element, row: Row, origin: Row) -> None:
        group = self._more(parent, origin, self.step)
        line = f"{self._leaving(origin, row.y)}H{self.column.lanes:.1f}"
        add(group, "path", "rest", d=line, stroke=marks.EDGE, stroke_dasharray="2 3")
        self._pill(group, origin, self.column.lanes, row.y)

    @staticmethod
    def _more(parent: Element, origin: Row, step: int) -> Element:
        """Edges past a hub's cap were never scored, so there is nothing of them to expand."""
        node = origin.node
        kind = "more" if node.scored > origin.drawn else "cut"
        group = add(parent, "g", kind, data_entity=node.entity.id, data_step=step)
        counts = [f"{node.scored - origin.drawn:,} scored and not drawn"] * (kind == "more")
        counts += [f"{node.cut:,} past its cap and not scored"] * (node.cut > 0)
        name = isolated(printable(node.entity.name))
        add(group, "title").text = f"Other facts of {name}: {', '.join(counts)}"
        return group

    @staticmethod
    def _pill(group: Element, origin: Row, x: float, y: float) -> None:
        length = pill_width(origin.more)
        box = {"x": x, "y": y - 9, "width": length, "height": 18, "rx": 9}
        add(group, "rect", **box, fill=marks.PAPER, stroke=marks.RULE)
        write(group, origin.more, "count", x + length / 2, y, SMALL, text_anchor="middle")


def _bend(x: float, y: float, to_x: float, to_y: float) -> str:
    """Level up to `x`, and then an S."""
    middle = (x + to_x) / 2
    return f"H{x:.1f}C{middle:.1f} {y:.1f} {middle:.1f} {to_y:.1f} {to_x:.1f} {to_y:.1f}"
