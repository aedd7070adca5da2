// Where an expected entity was lost, and what would reach it.

import { pathList } from "../converse/paths.js";
import { entityPicker } from "../shared/combobox.js";
import { ask } from "../shared/dialog.js";
import { h, iconButton } from "../shared/dom.js";
import { link } from "../shared/router.js";

const MAX_HOPS = 3;
const REASONS = {
  not_in_graph: "Not in the graph",
  start_not_linked: "Start not linked",
  too_far: "Too far",
  cut_at_hub: "Cut at a hub",
  out_of_beam: "Out of the beam",
  ranked: "Ranked",
};

export async function askWhyNot(conversation) {
  const onpick = () => picker.input.form.requestSubmit();
  const picker = entityPicker({ label: "The entity that you expected", free: true, onpick });
  picker.input.required = true;
  const whyNot = await ask({
    title: "Why not…?",
    content: picker,
    action: "Ask",
    submit: () => picker.picked?.id ?? picker.input.value.trim(),
  });
  if (whyNot) conversation.inspect({ whyNot });
}

/** A remedy changes the exchange, so only its `own` question has one, and not a compared one. */
export function whyNotCard(conversation, exchange, lost, { onpoint, own }) {
  const close = () => conversation.inspect({ whyNot: "" });
  return h(
    "div.why-not.stack",
    { role: "status" },
    h(
      "div.row",
      h("h3", "Why not ", h("bdi", lost.entity?.name ?? lost.name), "?"),
      h("span.badge.warn", REASONS[lost.reason], lost.rank && ` ${lost.rank}`),
      h("span.grow"),
      own && remedy(conversation, exchange, lost),
      iconButton("close", "Close why not", close, { class: "small" }),
    ),
    h("p", lost.text),
    lost.path && pathList(conversation, exchange, [lost.path], { place: "why", onpoint }),
  );
}

function remedy(conversation, exchange, { reason, at, route, entity }) {
  const button = (text, onclick) => h("button.small", { type: "button", onclick }, text);
  if (reason === "too_far" && route.length > 0 && route.length <= MAX_HOPS) {
    return button(`Allow ${route.length} hops`, () => conversation.setHops(route.length));
  }
  if (at && reason !== "cut_at_hub" && reason !== "ranked") {
    return button(`Start from ${at.name}`, () => conversation.startFrom(exchange, [at.id]));
  }
  const href = link("explore", { entity: entity?.id });
  return h("a.button.small", { href }, entity ? "Explore it" : "Search the graph");
}
