// The picture, and the table beside it.

import { fill, h } from "../shared/dom.js";
import { refill } from "../shared/refresh.js";
import { link, remember } from "../shared/router.js";
import { empty, failure, loading } from "../shared/states.js";
import { graphCanvas } from "./canvas.js";
import { connectionPanel, connectionTree, findConnections } from "./connections.js";
import { entityPanel } from "./entity_panel.js";
import { NO_FILTERS, writeState } from "./state.js";
import { groupReader, growTree } from "./tree.js";

/** Shows `state` in `element`. Gives a function to call when the graph has changed. */
export function workbench(element, state) {
  const [reader, canvas] = [groupReader(), graphCanvas(press)];
  const panel = entityPanel(state, change);
  const picture = h("section.picture", { "aria-label": "Picture" }, canvas.parts);
  const side = h("section.panel", { "aria-label": "Table" }, !state.to && panel.parts);
  let latest = null;

  function change(changes) {
    remember(writeState(Object.assign(state, changes)));
  }

  async function draw(near) {
    const call = {};
    latest = call;
    picture.ariaBusy = "true";
    try {
      const found = state.to && (await findConnections(state));
      const root = found ? connectionTree(found) : await growTree(state, reader.read);
      if (latest !== call) return;
      if (!picture.isConnected) fill(element, picture, side);
      if (found) refill(side, connectionPanel(found, state, setHops));
      canvas.show(root, state.selected || root.entity.id, near);
    } catch (error) {
      if (latest === call) fill(element, error.status === 404 ? missing() : failure(error, reload));
    }
    if (latest === call) picture.ariaBusy = null;
  }

  function setHops(hops) {
    change({ hops });
    draw();
  }

  function press(node, nodes) {
    if (state.to) location.hash = link("explore", { entity: node.entity.id });
    else if (node.kind === "more") showMore(node, nodes);
    else select(nodes.find((one) => one.expanded && one.entity.id === node.entity.id) ?? node);
  }

  function showMore(node, nodes) {
    change({ more: state.more.set(node.of, node.next) });
    draw(nodes.find(({ children }) => children.includes(node)).key);
  }

  /** A second click on the selected entity folds it. */
  function select({ key, entity, fact, expanded }) {
    const selected = fact ? entity.id : "";
    const again = selected === state.selected;
    if (fact) state.open[again && expanded ? "delete" : "add"](key);
    change(again ? {} : { selected, ...NO_FILTERS });
    draw(key).then(() => again || panel.update());
  }

  /** The picture first: the table then finds a hub's facts in the server's cache. */
  async function reload() {
    reader.forget();
    await draw("root");
    if (!state.to && side.isConnected) panel.update();
  }

  fill(element, loading(state.to ? "Looking for paths…" : "Loading the entity…"));
  reload();
  return reload;
}

function missing() {
  const advice = "It may have been unloaded, or its creation undone. Search for it by name.";
  const back = h("a.button", { href: link("explore") }, "See the overview");
  return empty("That entity isn't in the graph", advice, back);
}
