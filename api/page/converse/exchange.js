// One question, its reply, and what that rests on.

import { h, icon } from "../shared/dom.js";
import { failure, loading } from "../shared/states.js";
import { toastError } from "../shared/toast.js";
import { factRow } from "./facts.js";
import { pathList } from "./paths.js";
import { chooseStart } from "./starts.js";

const FIRST_PATHS = 3;

export function exchangeParts(conversation, exchange) {
  const { text, error, answer, stale } = exchange;
  const retry = () => conversation.answerFrom(conversation.state.exchanges.indexOf(exchange));
  return [
    h("p.said", { dir: "auto" }, text),
    exchange.start && corrected(conversation, exchange),
    error && failure(error, retry),
    answer && h("div.reply", { "aria-busy": stale }, reply(conversation, exchange)),
    !answer && !error && loading("Replying…"),
    exchange.edits?.length > 0 && !answer && lastEdit(conversation, exchange),
  ];
}

function corrected(conversation, exchange) {
  const names = exchange.stale ? [] : (exchange.answer?.entities.map(({ name }) => name) ?? []);
  const onclick = () => conversation.startFrom(exchange, undefined);
  return h(
    "p.row.end.small.muted",
    names.length ? `Starts from ${names.join(", ")}` : "Starts where you chose",
    h("button.quiet.small", { type: "button", onclick }, "Link from the text"),
  );
}

function reply(conversation, exchange) {
  const { answer, edits = [] } = exchange;
  const steps = answer.paths.flatMap((path) => path.steps);
  const stated = answer.reply.facts.map((fact) => steps.find((step) => step.fact === fact));
  const row = (step) => factRow(conversation, exchange, step, "reply");
  return [
    replyText(exchange),
    edits.length > 0 && lastEdit(conversation, exchange),
    caveat(answer),
    stated.length > 0 && [h("h2.label", "Facts in this reply"), h("ul.plain", stated.map(row))],
    answer.paths.length > 0 && [h("h2.label", "Ranked paths"), paths(conversation, exchange)],
    actions(conversation, exchange),
  ];
}

function replyText({ answer, before, stale, edits = [] }) {
  const now = h("p.text", { dir: "auto" }, answer.reply.text);
  if (!before || stale) return now;
  if (before === answer.reply.text) {
    return [now, edits.length > 0 && h("p.small.muted", "The change left this reply as it was.")];
  }
  return h(
    "div.compared",
    h("div.before", h("h2.label", "Before"), h("p", { dir: "auto" }, before)),
    h("div.after", h("h2.label", "Now"), now),
  );
}

function lastEdit(conversation, exchange) {
  const onclick = async ({ currentTarget: button }) => {
    button.disabled = true;
    await conversation.undo(exchange).catch(toastError);
    button.disabled = false;
  };
  const button = h("button.small", { type: "button", onclick }, icon("undo"), "Undo");
  return h("div.edit", h("p.grow", exchange.edits.at(-1).summary), button);
}

function caveat({ entities, paths: found, answerable }) {
  if (!entities.length)
    return h("p.small.muted", "No entity was linked. Name one, or choose a start.");
  if (!found.length)
    return h("p.small.muted", "No fact leads on from there. Choose another start.");
  return !answerable && h("p.small.muted", "No path gives what was asked. These are the nearest.");
}

function paths(conversation, exchange) {
  const all = exchange.answer.paths;
  const list = pathList(conversation, exchange, all, { place: "reply", feedback: true });
  const fold = () => {
    for (const item of [...list.children].slice(FIRST_PATHS)) item.hidden = !exchange.unfolded;
    more.textContent = exchange.unfolded ? "Show fewer" : `Show all ${all.length}`;
  };
  const onclick = () => {
    exchange.unfolded = !exchange.unfolded;
    fold();
  };
  const more = h("button.quiet.small.fold", { type: "button", onclick });
  fold();
  return [list, all.length > FIRST_PATHS && more];
}

function actions(conversation, exchange) {
  const button = (kind, text, onclick) =>
    h("button.quiet.small", { type: "button", class: kind, "data-key": kind, onclick }, text);
  return h(
    "div.row.actions",
    button("starting", "Choose the start", () => chooseStart(conversation, exchange)),
    button("inspecting", "Inspect", () => conversation.select(exchange, { half: "inspect" })),
  );
}
