// One question: its picture or pictures, its ranking, and its table.

import { factRow } from "../converse/facts.js";
import { fill, h } from "../shared/dom.js";
import { refill } from "../shared/refresh.js";
import { empty } from "../shared/states.js";
import { edgeOf, light, parsePicture, restyle } from "./picture.js";
import { ranking, slide } from "./ranking.js";
import { flowTable } from "./table.js";
import { whyNotCard } from "./why_not.js";

export function pane(conversation, exchange, { query, explanation, baseline }) {
  const { state } = conversation;
  const question = query.dialogue.at(-1).text;
  const original = parsePicture(explanation.svg);
  const stage = h("div.stage", { tabindex: 0, role: "group", "aria-label": "Picture" });
  const picked = h("ul.plain.picked", { "aria-label": "Chosen fact" });
  const table = h("div.part");
  let [shown, styledAs] = [[], ""];

  const lightSteps = (steps) => {
    for (const { svg } of shown) light(svg, steps);
  };
  const lightPath = (path) =>
    lightSteps(path?.steps.map((edge, at) => ({ step: at + 1, edge })) ?? []);

  function draw() {
    const { flow, hop } = state;
    const look = JSON.stringify([flow, hop, state.head]);
    if (look === styledAs) return;
    styledAs = look;
    const each = state.head === "all";
    const chosen = !each && state.head < explanation.heads ? state.head : null;
    const heads = each ? [...Array(explanation.heads).keys()] : [chosen];
    shown = heads.map((head) => ({ head, svg: each ? original.cloneNode(true) : original }));
    for (const { head, svg } of shown) restyle(svg, explanation, { flow, head, hop });
    stage.classList.toggle("each", each);
    refill(stage, each ? shown.map(thumbnail) : original);
    const columns = { flow, hop, head: chosen, each };
    refill(table, flowTable(conversation, explanation, original, columns, lightSteps));
  }

  function thumbnail({ head, svg }) {
    const onclick = () => conversation.set({ head });
    return h("figure", h("button.quiet.small", { type: "button", onclick }, `Head ${head}`), svg);
  }

  stage.addEventListener("pointerover", ({ target }) => {
    const rank = target.closest("[data-paths]")?.dataset.paths.split(" ")[0];
    const edge = target.closest(".edge");
    if (rank) lightPath(explanation.paths[rank - 1] ?? explanation.why_not?.path);
    else lightSteps(edge ? [{ step: edge.dataset.step, edge: edgeOf(edge, explanation) }] : []);
  });
  stage.addEventListener("pointerleave", () => lightSteps([]));
  stage.addEventListener("click", ({ target }) => {
    const [edge, more] = [target.closest(".edge"), target.closest(".more")];
    if (more) conversation.expand(more.dataset.entity);
    fill(picked, edge && factRow(conversation, exchange, edgeOf(edge, explanation), "picked"));
  });

  const own = query === exchange.query;
  const { why_not: lost, paths } = explanation;
  const parts = [
    h("div.part", ranking(conversation, exchange, explanation, baseline, lightPath)),
    table,
  ];
  const element = h(
    "div.pane",
    heading(conversation, question, explanation),
    lost && whyNotCard(conversation, exchange, lost, { onpoint: lightPath, own }),
    paths.length ? [h("div.frame", stage, picked), h("div.parts", parts)] : nothing(state),
  );
  draw();
  return {
    element,
    query,
    explanation,
    columns: original.querySelectorAll(".column").length,
    restyle: draw,
    light: lightPath,
    pictures: () => shown.map(({ svg }) => ({ svg, caption: question })),
    /** What the pane that takes its place needs, to carry on from it. */
    leave: () => ({
      question,
      top: stage.scrollTop,
      left: stage.scrollLeft,
      slide: slide(element),
    }),
    enter(earlier) {
      if (earlier?.question !== question) return;
      stage.scrollTo(earlier);
      earlier.slide(element);
    },
  };
}

function heading(conversation, question, { spread, answerable, paths }) {
  const onclick = () => conversation.inspect({ expanded: [] });
  const title =
    "The entropy of the paths: near 0 for a closed question, and higher for an open one";
  return h(
    "header.row",
    h("h2", { dir: "auto", title: question }, question),
    paths.length > 0 && h("span.badge", { title }, `spread ${spread.toFixed(2)}`),
    paths.length > 0 && !answerable && h("span.badge.warn", "no path answers it"),
    conversation.state.expanded.length > 0 &&
      h("button.quiet.small", { type: "button", onclick }, "Fold the hubs"),
  );
}

function nothing({ hidden }) {
  if (hidden.length) return empty("No path is left", "Put a hidden fact back.");
  return empty(
    "No path to draw",
    "Name an entity that has facts, or choose the start under the reply.",
  );
}
