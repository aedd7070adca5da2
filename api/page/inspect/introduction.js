import { h } from "../shared/dom.js";

const USES = [
  ["See why", "Each hop is a column. Attention is the size of an entity and the width of a fact."],
  ["Test the reason", "Hide a fact and watch the ranking move, or ask why not something else."],
  ["Fix it there", "Retract or correct a fact in a reply, and see the new answer beside the old."],
];

export function introduction() {
  return h(
    "div.introduction",
    h("img", { src: "/page/icon.svg", alt: "", width: 56, height: 56 }),
    h("h2", "Ask a question, and its attention is drawn here"),
    h(
      "ul.plain",
      USES.map(([title, text]) => h("li", h("strong", title), h("p.muted", text))),
    ),
  );
}
