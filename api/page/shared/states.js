// What stands in for content. Each state says what to do next.

import { fill, h } from "./dom.js";

export function loading(text = "Loading…") {
  return h("div.state.loading", { role: "status" }, h("span.spinner"), text);
}

export function empty(title, advice, ...actions) {
  const buttons = actions.length > 0 && h("div.row", actions);
  return h("div.state", h("strong", title), h("p", advice), buttons);
}

export function failure(error, retry) {
  const again = retry && h("button", { type: "button", onclick: () => retry() }, "Try again");
  const said = [h("strong", "That didn't work"), h("p", error.message)];
  return h("div.state.failed", { role: "alert" }, said, again);
}

const latest = new WeakMap();

/** Fill `element` with what the async `render` gives, by way of these states. The last call wins. */
export async function load(element, render, text) {
  const waiting = loading(text);
  latest.set(element, waiting);
  fill(element, waiting);
  const retry = () => load(element, render, text);
  const content = await render().catch((error) => failure(error, retry));
  if (latest.get(element) === waiting) fill(element, content);
}
