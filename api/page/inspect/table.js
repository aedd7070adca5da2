// The picture as a table, with a control for everything that a pointer can do there.

import { asFact, inWords } from "../converse/facts.js";
import { h, iconButton } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { edgeOf, figure } from "./picture.js";

/** `look` has the `flow`, `hop` and `head` that are shown, and `each` for a column a head. */
export function flowTable(conversation, explanation, picture, look, onpoint) {
  const figures = figureColumns(explanation.heads, look);
  const headings = figures.map(([title]) => h("th.number", title));
  const span = figures.length + 2;
  const cells = (record) => figures.map(([, of]) => h("td.number", of(record)));

  function startRows({ dataset }) {
    const start = explanation.starts.find(({ id }) => id === dataset.entity);
    const share = h("span.muted", `, ${percent(start.attention)} of the attention`);
    return [
      h("tr", h("td", { colspan: span }, h("bdi", start.name), share)),
      inflowRows(start, start),
    ];
  }

  function edgeRows({ step, edge }) {
    const label = `Hide: ${inWords(asFact(edge))}`;
    const hide = () => conversation.toggleHidden(edge.fact);
    const [enter, leave] = [() => onpoint([{ step, edge }]), () => onpoint([])];
    const row = h(
      "tr",
      { onpointerenter: enter, onpointerleave: leave, onfocusin: enter, onfocusout: leave },
      h("td", stepInWords(edge.from.name, edge, edge.to.name)),
      cells(edge),
      h("td.control", iconButton("hide", label, hide, { class: "small" })),
    );
    return [row, inflowRows(edge.to, edge)];
  }

  function inflowRows({ name }, { inflowing }) {
    const row = (fact) =>
      h("tr.inflow", h("td", stepInWords(name, fact, fact.name)), cells(fact), h("td"));
    return look.flow === "in" && inflowing.map(row);
  }

  function moreRow(group) {
    const { entity, step } = group.dataset;
    const { name } = explanation.steps[step - 1].origins.find(({ id }) => id === entity);
    const text = [group.querySelector(".count").textContent, " from ", h("bdi", name)];
    const onclick = () => conversation.expand(entity);
    const attributes = { type: "button", "data-key": `more ${step} ${entity}`, onclick };
    const content = group.matches(".more") ? h("button.quiet.small", attributes, text) : text;
    return h("tr", h("td.muted", { colspan: span }, content));
  }

  function body(column, step) {
    const all = (selector) => [...column.querySelectorAll(selector)];
    const edges = all(".edge").map((group) => ({ step, edge: edgeOf(group, explanation) }));
    edges.sort((one, other) => other.edge.out_flow - one.edge.out_flow);
    const hubs = picture.querySelectorAll(`:is(.more, .cut)[data-step="${step}"]`);
    const title = h("th", { colspan: span, scope: "rowgroup" }, step ? `Hop ${step}` : "Start");
    const rows = step ? edges.map(edgeRows) : all(".node").map(startRows);
    return h("tbody", h("tr", title), rows, [...hubs].map(moreRow));
  }

  const bodies = [...picture.querySelectorAll(".column")].map(body);
  const title = look.each ? `${look.flow}-flow of each fact` : "Flow along each fact";
  return h(
    "table.flows",
    h("thead", h("tr", h("th.label", title), headings, h("th", h("span.unseen", "Hide")))),
    bodies[look.hop] ?? bodies,
  );
}

/** [title, the text for a record]s. */
function figureColumns(heads, { flow, head, each }) {
  const of = (name, at) => (record) => (name in record ? percent(figure(record, name, at)) : "");
  if (each) return Array.from({ length: heads }, (_, at) => [`Head ${at}`, of(`${flow}_flow`, at)]);
  return [
    ["Out-flow", of("out_flow", head)],
    ["In-flow", of("in_flow", head)],
  ];
}

function stepInWords(from, { relation, reverse }, to) {
  const arrow = reverse ? ["← ", h("bdi", relation), " –"] : ["– ", h("bdi", relation), " →"];
  return [h("bdi", from), " ", h("span.relation", arrow), " ", h("bdi", to)];
}
