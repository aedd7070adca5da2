// The facts that the ranking is tried without.

import { inWords } from "../converse/facts.js";
import { get } from "../shared/api.js";
import { h, icon } from "../shared/dom.js";
import { refill } from "../shared/refresh.js";

export function hiddenFacts(conversation) {
  const { state } = conversation;
  const bar = h("div.row.without", { role: "group", "aria-label": "Hidden facts", hidden: true });
  const chips = new Map();

  function chip(id) {
    if (chips.has(id)) return chips.get(id);
    const words = h("span", "…");
    const name = (text) => words.replaceChildren(text);
    get(`/v1/facts/${encodeURIComponent(id)}`).then(
      (fact) => name(inWords(fact)),
      () => name("an unknown fact"),
    );
    const onclick = () => conversation.toggleHidden(id);
    const attributes = { type: "button", title: "Put it back", "data-key": id, onclick };
    return chips.set(id, h("button.small", attributes, words, icon("close"))).get(id);
  }

  conversation.on("inspect", () => {
    bar.hidden = !state.hidden.length;
    const note = h("span.small", "Nothing is written.");
    refill(bar, h("strong.small", "Ranked without"), [...new Set(state.hidden)].map(chip), note);
  });
  return bar;
}
