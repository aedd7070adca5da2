// A tree that has been laid out, as SVG.

import { svg } from "../shared/dom.js";
import { HEIGHT } from "./layout.js";
import { nodesOf } from "./tree.js";

const MARGIN = 12;

export const drawnNodes = (root) => [...nodesOf(root), ...(root.sink ? [root.sink] : [])];

export function bounds(nodes) {
  const least = (edge) => nodes.reduce((low, node) => Math.min(low, edge(node)), Infinity);
  const left = least((node) => node.x - node.width / 2) - MARGIN;
  const top = least((node) => node.y - HEIGHT / 2) - MARGIN;
  const right = MARGIN - least((node) => -node.x - node.width / 2);
  const bottom = MARGIN - least((node) => -node.y - HEIGHT / 2);
  return { left, top, width: right - left, height: bottom - top };
}

/** Each node gets its `element`. */
export function draw(root, selected) {
  const nodes = drawnNodes(root);
  const { left, top, width, height } = bounds(nodes);
  const lines = nodes.flatMap((node) =>
    [...node.children, ...(node.last ? [root.sink] : [])].map((child) => line(node, child)),
  );
  const seen = new Set();
  const expanded = new Set(nodes.filter((node) => node.expanded).map((node) => node.entity.id));
  for (const node of nodes) {
    const id = node.entity?.id;
    const repeat = id && !node.expanded && (seen.has(id) || expanded.has(id));
    seen.add(id);
    const marks = { end: node === root || node === root.sink, repeat, selected: id === selected };
    node.element = node.kind === "relation" ? relation(node) : pill(node, marks);
  }
  const frame = { viewBox: `${left} ${top} ${width} ${height}`, width, height };
  const named = { role: "group", "aria-label": `The graph around ${root.text}` };
  const style = { left: `${left}px`, top: `${top}px` };
  const elements = nodes.map((node) => node.element);
  return svg("svg.graph", { ...frame, ...named, style }, svg("g.lines", lines), elements);
}

function line(from, to) {
  const start = from.x + (to.side * from.width) / 2;
  const end = to.x - (to.side * to.width) / 2;
  const bend = to.bend ?? start; // Straight until it is past the labels of longer paths.
  const middle = (bend + end) / 2;
  const d = `M${start} ${from.y}H${bend}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}`;
  return svg("path", { d, class: to.kind === "more" && "unopened" });
}

function pill(node, marks) {
  const { x, y, width, entity } = node;
  const attributes = {
    class: [node.kind, ...Object.keys(marks).filter((mark) => marks[mark])].join(" "),
    transform: `translate(${x} ${y})`,
    role: "button",
    tabindex: -1,
    "aria-label": node.text,
    "aria-expanded": entity && !node.fixed ? Boolean(node.expanded) : null,
    "data-entity": entity?.id,
  };
  const box = svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 });
  return svg(
    "g.node",
    attributes,
    svg("title", node.text),
    box,
    svg("text", { y: 4.5 }, node.label),
  );
}

/** The arrow points from head to tail. */
function relation({ x, y, width, side, reverse, text, label }) {
  const way = reverse ? -side : side;
  const tip = way * (width / 2 - 3);
  const arrow = svg("path", { d: `M${tip} 0l${-6 * way} -3.5v7z` });
  const words = svg("text", { x: -4 * way, y: 3.5 }, label);
  return svg("g.link", { transform: `translate(${x} ${y})` }, svg("title", text), words, arrow);
}
