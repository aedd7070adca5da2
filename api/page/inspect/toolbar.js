import { ask, field } from "../shared/dialog.js";
import { h, icon, isTyping, newId } from "../shared/dom.js";
import { refill } from "../shared/refresh.js";
import { segments } from "../shared/segments.js";
import { exportButtons } from "./exports.js";
import { askWhyNot } from "./why_not.js";

const FLOWS = [
  ["out", "Out-flow", "The share of all attention that moved along each fact"],
  ["in", "In-flow", "Each fact's weight in the model's picture of the entity that it leads to"],
];

/** `panes()` gives what is drawn. The element's `update()` follows that, and the state. */
export function toolbar(conversation, panes) {
  const { state } = conversation;
  const choice = (label, name, choices) => {
    const group = segments(label, choices, (value) => conversation.set({ [name]: value }));
    for (const [at, button] of [...group.children].entries()) button.dataset.key = name + at;
    group.choose(choices.some(([value]) => value === state[name]) ? state[name] : null);
    return group;
  };
  const button = (key, onclick, ...content) =>
    h("button.small", { type: "button", "data-key": key, onclick }, content);
  const bar = h("div.toolbar");

  bar.update = () => {
    bar.hidden = !conversation.inspected;
    const drawn = panes().filter(({ columns }) => columns > 1);
    const columns = Math.max(0, ...drawn.map((each) => each.columns));
    refill(
      bar,
      drawn.length > 0 && [
        labelled("Hop", choice("Hop", "hop", hops(columns))),
        choice("Flow", "flow", FLOWS),
        labelled("Head", choice("Head", "head", heads(drawn[0].explanation.heads))),
      ],
      // "Each" covers the conversation, and with no picture there is no Head to leave it by.
      !drawn.length &&
        state.head === "all" &&
        button("back", () => conversation.set({ head: null }), "Show the conversation"),
      h(
        "div.row.end.tests",
        button("why", () => askWhyNot(conversation), icon("search"), "Why not…"),
        button(
          "versus",
          () => compare(conversation),
          icon("columns"),
          state.versus ? "Stop comparing" : "Compare",
        ),
        panes().length > 0 && exportButtons(panes),
      ),
    );
  };
  bar.addEventListener("keydown", stepWithArrows);
  return bar;
}

function labelled(label, group) {
  return h("div.labelled", h("span.small.muted", { "aria-hidden": true }, label), group);
}

function hops(columns) {
  const steps = Array.from({ length: columns }, (_, hop) => [hop, hop || "Start"]);
  return [...steps, [null, "All"]];
}

function heads(number) {
  const each = Array.from({ length: number }, (_, head) => [head, head]);
  return [[null, "Mean"], ...each, ["all", "Each", "All heads side by side"]];
}

function stepWithArrows(event) {
  if (isTyping(event) || !event.target.closest(".segments")) return;
  const { previousElementSibling, nextElementSibling } = event.target;
  const next = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[event.key];
  next?.focus();
  next?.click();
}

async function compare(conversation) {
  const { state, inspected } = conversation;
  if (state.versus) return conversation.inspect({ versus: "" });
  const [first] = inspected.answer?.entities ?? [];
  const others = state.exchanges.map(({ text }) => text).filter((text) => text !== inspected.text);
  const open = first && `Tell me about ${first.name}.`;
  const list = h(
    "datalist",
    { id: newId() },
    others.map((value) => h("option", { value })),
  );
  const value = open !== inspected.text && open;
  const input = h("input", { value, list: list.id, required: true, maxlength: 10_000 });
  const asked = ask({
    title: "Compare with another question",
    content: [
      h("p.muted", "It takes this one's place, after the same earlier turns."),
      field("Question", [input, list]),
    ],
    action: "Compare",
    submit: () => input.value.trim(),
  });
  input.select();
  const versus = await asked;
  if (versus) conversation.inspect({ versus });
}
