// The paths between two entities, as a tree whose branches meet again, and as a table.

import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { statement } from "../shared/facts.js";
import { count } from "../shared/format.js";
import { link } from "../shared/router.js";
import { empty } from "../shared/states.js";
import { factRow, factTable, headingRow } from "./fact_table.js";

const HOPS = ["1", "2", "3", "4"];
const hopsOf = (state) => (HOPS.includes(state.hops) ? state.hops : "3");

export async function findConnections(state) {
  const query = { from: state.entity, to: state.to, max_hops: hopsOf(state) };
  const entity = (id) => get(`/v1/entities/${encodeURIComponent(id)}`);
  const asked = [get("/v1/connections", query), entity(state.entity), entity(state.to)];
  const [found, from, to] = await Promise.all(asked);
  return { ...found, from, to };
}

/** Paths share their nodes for as long as they begin alike. */
export function connectionTree({ paths, from, to }) {
  const entityNode = (key, entity, fact) => {
    return { kind: "entity", key, text: entity.name, entity, fact, fixed: true, children: [] };
  };
  const root = { ...entityNode("root", from), sink: entityNode("sink", to) };
  for (const { entities, facts } of paths) {
    let node = root;
    for (const [step, fact] of facts.entries()) {
      const [reverse, last] = [fact.head.id !== entities[step].id, step === facts.length - 1];
      const key = `${node.key} ${last ? fact.id : `${reverse} ${fact.relation}`}`;
      const relation = { kind: "relation", key, text: fact.relation, reverse, children: [] };
      node = child(node, last ? { ...relation, last, fact } : relation);
      if (!last) node = child(node, entityNode(`${key} ${fact.id}`, entities[step + 1], fact));
    }
  }
  return root;
}

function child(parent, node) {
  const known = parent.children.find(({ key }) => key === node.key);
  if (!known) parent.children.push(node);
  return known ?? node;
}

export function connectionPanel({ paths, complete, from, to }, state, setHops) {
  const hops = h(
    "select",
    { "aria-label": "Longest path", "data-key": "hops", onchange: () => setHops(hops.value) },
    HOPS.map((value) => {
      const selected = value === hopsOf(state);
      return h("option", { value, selected }, `Up to ${count(Number(value), "step")}`);
    }),
  );
  const back = h("a.button", { href: link("explore", { entity: from.id }) }, "Close the paths");
  const cut = !complete && h("p.muted.small", "The search was cut at hubs, so there may be more.");
  const title = h("h2", `From ${from.name} to ${to.name}`);
  const bodies = paths.map(({ facts }, index) =>
    h(
      "tbody",
      headingRow(`Path ${index + 1} · ${count(facts.length, "step")}`),
      facts.map((fact) => factRow(fact, statement(fact))),
    ),
  );
  return [
    h("header.stack.ruled", title, h("div.row", hops, back), cut),
    paths.length
      ? factTable("Fact", bodies)
      : empty("No path joins them", "Allow more steps, or choose another entity."),
  ];
}
