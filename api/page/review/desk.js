// The current item: its evidence, and the verdicts.

import { fill, h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { refill } from "../shared/refresh.js";
import { go } from "../shared/router.js";
import { toast } from "../shared/toast.js";
import { choices, claim, context, entitiesOf, firstChoice } from "./evidence.js";
import { isOffensive, KINDS } from "./kinds.js";

/** `decide` takes "accept" or "reject", the request's body, and the verdict in words. */
export function desk(item, decide) {
  const why = h("input.grow", {
    "aria-label": "Reason",
    placeholder: "Reason (optional)",
    maxlength: 10_000,
    onkeydown: ({ key }) => ["Enter", "Escape"].includes(key) && element.focus(),
  });
  const opener = h("button", { onclick: explore }, "Open in Explore");
  const [claimed, verdicts, around] = [h("div.stack"), h("div.verdicts"), h("div")];
  const { one, asks, likely } = KINDS[item.kind];
  const title = h(
    "header.row",
    h("h2.grow", asks),
    h("span.badge", one),
    h("span.muted.small", `${percent(item.likelihood)} likely to be ${likely}`),
  );
  const element = h(
    "article.stack",
    { tabindex: -1 },
    title,
    claimed,
    verdicts,
    h("div.row", why, opener),
    around,
  );
  let [chosen, hidden] = [firstChoice(item), isOffensive(item)];

  function choose(index) {
    if (hidden || !choices(item)[index]) return;
    chosen = index;
    draw();
  }

  function reveal() {
    if (!hidden) return;
    hidden = false;
    draw();
    fill(around, context(item));
  }

  function words(verdict) {
    if (hidden) return verdict === "accept" ? "Show it first." : "Retract it unseen.";
    return chosen === firstChoice(item) ? item[verdict] : reworded(item, verdict, chosen);
  }

  function give(verdict) {
    if (hidden && verdict === "accept") return toast("Show the text (S) before you accept it.");
    const field = { accept: item.entities.length && "into", reject: item.facts.length && "fact" };
    const choice = field[verdict] ? { [field[verdict]]: choices(item)[chosen]?.id } : {};
    return decide(verdict, { why: why.value.trim(), ...choice }, words(verdict));
  }

  function explore() {
    const fact = item.facts[chosen];
    const [entity] = entitiesOf(item);
    if (hidden) toast("Show the text (S) before you open it.");
    else if (fact) go("explore", { entity: fact.head.id, q: fact.tail.name });
    else if (entity) go("explore", { entity: entity.id });
    else toast("Neither end is in the graph yet. Accept the proposal first.");
  }

  function verdictButton(verdict, name, key) {
    const attributes = { onclick: () => give(verdict), "data-key": verdict };
    const said = h("span.lines", h("strong", name), " ", h("span.muted.small", words(verdict)));
    return h("button", attributes, h("kbd", { "aria-hidden": true }, key), said);
  }

  function draw() {
    const show = h("button.veil", { onclick: reveal }, "Show offensive text");
    refill(
      claimed,
      hidden ? h("div.card.claim", show) : [claim(item, chosen, choose), h("p", item.reason)],
    );
    refill(
      verdicts,
      verdictButton("accept", "Accept", "A"),
      verdictButton("reject", "Reject", "R"),
    );
  }

  draw();
  if (!hidden) fill(around, context(item));
  return { item, element, give, choose, reveal, explore, explain: () => why.focus() };
}

/** The server words a verdict only for its own choice. */
function reworded(item, verdict, chosen) {
  if (item.entities.length && verdict === "accept") {
    return `Merge “${item.entities[1 - chosen].name}” into “${item.entities[chosen].name}”.`;
  }
  if (item.entities.length || verdict === "accept") return item[verdict];
  const { head, relation, tail } = item.facts[chosen];
  return `Retract “${head.name} | ${relation} | ${tail.name}”.`;
}
