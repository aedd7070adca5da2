// The kinds, and a page of items.

import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { isOffensive, KINDS } from "./kinds.js";

export function kindButtons(queue) {
  const counts = queue.page?.counts ?? queue.counts;
  const total = counts && Object.values(counts).reduce((sum, each) => sum + each, 0);
  const button = (kind, name, size) => {
    const state = { "aria-pressed": queue.kind === kind, "data-key": `kind ${kind}` };
    const onclick = () => queue.turn({ kind });
    return h("button", { onclick, ...state }, name, " ", h("small", size?.toLocaleString("en")));
  };
  const each = Object.entries(KINDS).map(([kind, { all }]) => button(kind, all, counts?.[kind]));
  return [button("", "All", total), each];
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
