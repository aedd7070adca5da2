// The server draws the picture. This restyles it by the sizes that it carries.

import { percent } from "../shared/format.js";

/** The server escapes every name, and the page's policy would run nothing in it anyway. */
export function parsePicture(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const picture = document.importNode(parsed, true);
  const { width, height } = picture.viewBox.baseVal;
  picture.style.setProperty("--width", `${width}px`);
  picture.style.setProperty("--ratio", width / height);
  return picture;
}

/** `head` is a number, or null for the mean. Columns after `hop` fade. */
export function restyle(picture, explanation, { flow, head, hop }) {
  const each = (selector, change) => picture.querySelectorAll(selector).forEach(change);
  const size = (list) => list.split(" ")[head === null ? 0 : head + 1] ?? list.split(" ")[0];
  each("[data-r]", (circle) => circle.setAttribute("r", size(circle.dataset.r)));
  each(".flow", (line) => line.setAttribute("stroke-width", size(line.dataset[flow])));
  each(".in-flow, .out-flow", (part) => {
    part.setAttribute("display", part.classList.contains(`${flow}-flow`) ? "inline" : "none");
  });
  each(".column", (column) => {
    column.classList.toggle("later", hop !== null && Number(column.dataset.step) > hop);
  });
  each(".node", (node) => renumberNode(node, explanation, head));
  each(".edge", (edge) => renumberEdge(edge, explanation, head));
  const figures = head === null ? `mean of ${explanation.heads} heads` : `head ${head}`;
  each(".legend text", (key) => {
    key.textContent = key.textContent.replace(/(mean of \d+ heads|head \d+)$/, figures);
  });
}

/** The figure called `name`, for one head or for their mean. */
export function figure(record, name, head) {
  return record[`${name}_heads`]?.[head] ?? record[name];
}

/** Light the steps, each a {step, edge}, and dim the rest. With none, nothing is dimmed. */
export function light(picture, steps) {
  for (const part of picture.querySelectorAll(".lit")) part.classList.remove("lit");
  for (const { step, edge } of steps) {
    const parts = [
      `.edge[data-step="${step}"][data-fact="${edge.fact}"][data-from="${edge.from.id}"]`,
      `.node[data-step="${step - 1}"][data-entity="${edge.from.id}"]`,
      `.node[data-step="${step}"][data-entity="${edge.to.id}"]`,
    ];
    for (const part of picture.querySelectorAll(parts)) part.classList.add("lit");
  }
  picture.querySelectorAll(steps.length ? ".edge.lit" : ".edge.top").forEach(bringForward);
  picture.classList.toggle("lighting", picture.querySelector(".edge.lit") !== null);
}

/** The data of a `g.edge`. */
export function edgeOf({ dataset }, explanation) {
  const { edges } = explanation.steps[dataset.step - 1];
  return edges.find(({ fact, from }) => fact === dataset.fact && from.id === dataset.from);
}

/** Edges share their first stretch. Moving one that is in front would cancel a click on it. */
function bringForward(edge) {
  const last = [...edge.parentNode.querySelectorAll(".edge")].at(-1);
  if (last !== edge) last.after(edge);
}

function renumberNode(node, explanation, head) {
  const entities = explanation.steps[node.dataset.step - 1]?.entities ?? explanation.starts;
  const entity = entities.find(({ id }) => id === node.dataset.entity);
  const share = percent(figure(entity, "attention", head));
  node.querySelector(".value").textContent = share;
  retitle(node, `attention ${share}`);
}

function renumberEdge(group, explanation, head) {
  const edge = edgeOf(group, explanation);
  const [out, inward] = ["out_flow", "in_flow"].map((name) => percent(figure(edge, name, head)));
  retitle(group, `out-flow ${out}, in-flow ${inward}`);
}

function retitle(group, figures) {
  const title = group.querySelector("title");
  title.textContent = `${title.textContent.split("\n")[0]}\n${figures}`;
}
