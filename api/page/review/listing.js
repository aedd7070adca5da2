// The kinds, and a page of items.

import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { segments } from "../shared/segments.js";
import { isOffensive, KINDS } from "./kinds.js";

/** The element has `update`. */
export function kindChooser(queue) {
  const names = [["", "All"], ...Object.entries(KINDS).map(([kind, { all }]) => [kind, all])];
  const sizes = new Map(names.map(([kind]) => [kind, h("small")]));
  const choices = names.map(([kind, name]) => [kind, [name, " ", sizes.get(kind)]]);
  const chooser = segments("Kind", choices, (kind) => queue.turn({ kind }));
  function update() {
    chooser.choose(queue.kind);
    if (!queue.page) return;
    const { counts } = queue.page;
    const total = Object.values(counts).reduce((sum, each) => sum + each, 0);
    for (const [kind, size] of sizes)
      size.textContent = (counts[kind] ?? total).toLocaleString("en");
  }
  return Object.assign(chooser, { update });
}

export function itemList(queue) {
  const { items, next } = queue.page;
  const turn = (text, after) => h("button.small", { onclick: () => queue.turn({ after }) }, text);
  return [
    h(
      "ol.plain",
      items.map((item) => h("li", itemButton(item, queue))),
    ),
    (queue.after || next) &&
      h(
        "div.row.end.pages",
        queue.after !== "" && turn("First page", ""),
        next && turn("Next page", next),
      ),
  ];
}

function itemButton(item, queue) {
  const current = item === queue.current;
  const attributes = {
    onclick: () => queue.select(item.id),
    "aria-current": current,
    tabindex: current ? 0 : -1,
    "data-key": current ? "current" : null,
  };
  return h(
    "button.item",
    attributes,
    isOffensive(item)
      ? h("span.title.muted", "Hidden offensive text")
      : h("span.title", item.title),
    h("span.muted.small", `${KINDS[item.kind].one} · ${percent(item.likelihood)}`),
  );
}
