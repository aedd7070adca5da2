// The attention behind the inspected exchange, and behind the question that it is compared with.

import { fill, h } from "../shared/dom.js";
import { refill } from "../shared/refresh.js";
import { failure, loading } from "../shared/states.js";
import { explanations } from "./explanations.js";
import { hiddenFacts } from "./hidden.js";
import { introduction } from "./introduction.js";
import { pane } from "./pane.js";
import { toolbar } from "./toolbar.js";

export function inspector(conversation) {
  const { state } = conversation;
  let [panes, pending] = [[], new AbortController()];
  const tools = toolbar(conversation, () => panes);
  const body = h("div.panes", introduction());
  const hidden = hiddenFacts(conversation);
  const section = h("section.inspector", { "aria-label": "Attention" }, tools, hidden, body);

  async function refresh() {
    pending.abort();
    pending = new AbortController();
    const { signal } = pending;
    const exchange = conversation.inspected;
    section.ariaBusy = "true";
    if (!panes.length) fill(body, loading("Following the attention…"));
    if (!exchange.query) return; // An earlier reply is on its way, and this is called again.
    try {
      const results = await explanations(exchange.query, state, signal);
      if (signal.aborted) return;
      show(results.map((result) => pane(conversation, exchange, result)));
    } catch (error) {
      if (signal.aborted) return;
      panes = [];
      fill(body, failure(error, refresh));
    }
    tools.update();
    section.ariaBusy = "false";
  }

  function show(next) {
    const earlier = panes.map((each) => each.leave());
    panes = next;
    refill(
      body,
      panes.map(({ element }) => element),
    );
    for (const [index, each] of panes.entries()) each.enter(earlier[index]);
  }

  conversation.on("inspect", () => {
    conversation.drawing = refresh();
  });
  conversation.on("state", () => {
    tools.update();
    for (const each of panes) each.restyle();
  });
  conversation.on("point", ({ exchange, path }) => {
    if (exchange === conversation.inspected) panes[0]?.light(path);
  });
  tools.update();
  return section;
}
