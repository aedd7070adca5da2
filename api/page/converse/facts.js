// A path's step as the fact that is stored, and what can be done to it.

import { write } from "../shared/api.js";
import { h, icon } from "../shared/dom.js";
import { statement } from "../shared/facts.js";
import { toastError } from "../shared/toast.js";
import { correct } from "./correction.js";

export function asFact({ fact, from, relation, reverse, to }) {
  return { id: fact, head: reverse ? to : from, relation, tail: reverse ? from : to };
}

export function inWords({ head, relation, tail }) {
  return `${head.name} ${relation} ${tail.name}`;
}

/** `place` tells this row's controls from those of the same fact elsewhere. */
export function factRow(conversation, exchange, step, place) {
  const fact = asFact(step);
  const act = (name, text, title, action) => {
    const onclick = async ({ currentTarget: button }) => {
      if (button.ariaBusy) return;
      button.ariaBusy = "true";
      await Promise.resolve(action()).catch(toastError);
      button.ariaBusy = null;
    };
    const named = { title, "aria-label": `${text}: ${inWords(fact)}` };
    const attributes = { type: "button", "data-key": `${place} ${name} ${fact.id}`, onclick };
    return h("button.quiet.small", { ...attributes, ...named }, icon(name), text);
  };
  const edit = (done, change) => async () => {
    const edited = await change();
    const summary = `${done} “${inWords(fact)}”.`;
    if (edited) await conversation.edited(exchange, { ...edited, summary });
  };
  const hide = () => conversation.toggleHidden(fact.id, exchange);
  const retract = edit("Retracted", () => write("DELETE", `/v1/facts/${fact.id}`));
  const fix = edit("Corrected", () => correct(fact, step.reverse ? "head" : "tail"));
  return h(
    "li.fact",
    h("p", statement(fact)),
    h(
      "div.row",
      h("span.small.muted.grow.source", { title: `Weight ${step.weight}` }, step.source),
      act("hide", "Hide", "Rank without it. Nothing is written", hide),
      act("edit", "Correct", "Replace it with the right fact", fix),
      act("retract", "Retract", "Take it out of the graph. You can undo that", retract),
    ),
  );
}
