// The picture, with its controls and its keys.

import { fill, h } from "../shared/dom.js";
import { saveJson, savePng, saveSvg } from "../shared/download.js";
import { toastError } from "../shared/toast.js";
import { camera } from "./camera.js";
import { bounds, draw, drawnNodes } from "./drawing.js";
import { layOut } from "./layout.js";
import { nodesOf } from "./tree.js";

const TWO_SIDED_FROM = 700;
const ZOOM = 1.25;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `onpress` gets the node that was clicked. */
export function graphCanvas(onpress) {
  const stage = h("div.stage");
  const frame = h("div.frame", stage);
  const view = camera(frame, stage);
  let [nodes, current] = [[], null];

  /** The node `near` stays where it is on the screen. Without one, the whole is fitted. */
  function show(root, selected, near) {
    const old = nodes.find(({ key }) => key === near);
    // A search leaves the focus nowhere, and the keyboard goes on from the entity that it found.
    const arriving = !nodes.length && document.activeElement === document.body;
    const focused = arriving || stage.matches(":focus-within");
    layOut(root, { twoSided: !root.sink && frame.clientWidth >= TWO_SIDED_FROM });
    fill(stage, draw(root, selected));
    nodes = drawnNodes(root);
    const kept = nodes.find(({ key }) => key === near) ?? root;
    if (kept.key === old?.key) view.follow(kept.x - old.x, kept.y - old.y);
    else view.fit(bounds(nodes), { readable: true });
    if (kept !== root) view.reveal(bounds(nodesOf(kept)));
    if (kept !== root || !old) view.reveal(bounds([kept]));
    const same = nodes.find(({ key }) => key === current?.key);
    choose(same ?? (kept.kind === "relation" ? kept.children.at(-1) : kept), focused);
  }

  function choose(node, focus) {
    current?.element.setAttribute("tabindex", -1);
    current = node;
    node.element.setAttribute("tabindex", 0);
    if (focus) node.element.focus({ preventScroll: true });
  }

  const nodeAt = ({ target }) => nodes.find(({ element }) => element === target.closest(".node"));

  function press(node) {
    choose(node, true);
    onpress(node, nodes);
  }

  function light(event) {
    const id = nodeAt(event)?.entity?.id;
    for (const { element, entity } of nodes)
      element.classList.toggle("lit", !!id && entity?.id === id);
  }

  frame.addEventListener("click", (event) => nodeAt(event) && press(nodeAt(event)));
  frame.addEventListener("pointerover", light);
  frame.addEventListener("focusin", (event) => {
    light(event);
    if (event.target.matches(".node:focus-visible")) view.reveal(bounds([nodeAt(event)]));
  });
  frame.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey) return;
    if (event.key in ARROWS) choose(neighbour(current, nodes, ARROWS[event.key]), true);
    else if (event.key === "Enter" || event.key === " ") press(current);
    else return;
    event.preventDefault();
  });

  const button = (text, label, onclick) =>
    h("button.quiet.small", { type: "button", "aria-label": label, title: label, onclick }, text);
  const picture = () => stage.firstChild;
  const controls = h(
    "div.row.controls",
    h(
      "span.grow.muted.small.hint",
      "Click an entity, or use the arrows and Enter. Drag to move. Dashed is a repeat.",
    ),
    button("−", "Zoom out", () => view.zoom(1 / ZOOM)),
    button("+", "Zoom in", () => view.zoom(ZOOM)),
    button("Fit", "Fit the graph", () => view.fit(bounds(nodes))),
    button("SVG", "Save as SVG", () => saveSvg("graph", picture())),
    button("PNG", "Save as PNG", () => savePng("graph", picture()).catch(toastError)),
    button("JSON", "Save as JSON", () => saveJson("graph", contents(nodes))),
  );
  return { parts: [frame, controls], show };
}

/** The nearest node in a direction, where straying sideways counts for more. */
function neighbour(from, nodes, [across, down]) {
  const cost = (node) => {
    const apart = Math.max(0, Math.abs(node.x - from.x) - (node.width + from.width) / 2);
    const [x, y] = [Math.sign(node.x - from.x) * apart, node.y - from.y];
    const ahead = x * across + y * down;
    return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * across) : Infinity;
  };
  const reachable = nodes.filter((node) => node.kind !== "relation");
  return reachable.reduce((best, node) => (cost(node) < cost(best) ? node : best), from);
}

function contents(nodes) {
  const distinct = (all) => [...new Map(all.filter(Boolean).map((one) => [one.id, one])).values()];
  return {
    entities: distinct(nodes.map(({ entity }) => entity && { id: entity.id, name: entity.name })),
    facts: distinct(nodes.map((node) => node.fact)),
  };
}
