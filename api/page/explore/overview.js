// Before an entity is chosen: the graph's shape, and where to start.

import { get } from "../shared/api.js";
import { h, iconButton } from "../shared/dom.js";
import { entityLink } from "../shared/facts.js";
import { link } from "../shared/router.js";
import { empty, load } from "../shared/states.js";
import { wordRelation } from "./fact_edits.js";

const MEASURED_UNASKED = 3_000_000; // Facts. Measuring reads them all, and writers wait for it.
let kept = null;

export async function overview() {
  const stats = await get("/v1/stats");
  if (!stats.entities) {
    const button = h("a.button.primary", { href: link("load") }, "Load a file");
    return empty("The graph is empty", "Load a file of facts, or add the first one above.", button);
  }
  const body = h("div.stack");
  const measure = () => load(body, () => measured(stats.revision), "Measuring the graph's shape…");
  const onclick = measure;
  // An edit hardly moves the shape of a large graph, so the last measure is shown until asked.
  if (kept && stats.facts > MEASURED_UNASKED / 30 && Math.abs(kept.facts - stats.facts) < 100) {
    body.append(...report(kept, kept.revision !== stats.revision && measure));
  } else if (stats.facts <= MEASURED_UNASKED) measure();
  else {
    const advice = "Measuring its shape reads every fact, and edits wait until that is done.";
    body.append(empty("This graph is large", advice, h("button", { onclick }, "Measure it")));
  }
  const advice = "Search above, or start from a hub. Click any entity in the picture to expand it.";
  return h("div.sheet.stack", h("div", h("h2", "Where to start"), h("p.muted", advice)), body);
}

async function measured(revision) {
  if (kept?.revision !== revision) kept = await get("/v1/shape", { limit: 12 });
  return report(kept);
}

function report(shape, again) {
  const totals = {
    Entities: shape.entities,
    Facts: shape.facts,
    Relations: shape.relation_count,
    Components: shape.component_count,
    "With one fact": shape.leaves,
    "With no fact": shape.orphan_count,
  };
  const total = ([name, number]) => h("div.card", h("dt", name), h("dd", plain(number)));
  const islands = shape.components.slice(1).map(({ hub, entities }) => [entityLink(hub), entities]);
  const hubs = shape.hubs.map((hub) => [entityLink(hub), hub.facts]);
  const orphans = shape.orphans.map((orphan) => [entityLink(orphan), 0]);
  const stale = again && h("button.small", { onclick: again }, "Measure again");
  return [
    h("dl.totals", Object.entries(totals).map(total)),
    h(
      "div.lists",
      ranked("Hubs", "Facts", hubs),
      ranked("Relations", "Facts", shape.relations.map(relationRow)),
      ranked("Cut off from the rest", "Entities", islands),
      ranked("Without a fact", "Facts", orphans),
    ),
    h("p.row.muted.small", `Measured at revision ${shape.revision}.`, stale),
  ];
}

function relationRow({ name, facts }) {
  const word = iconButton("edit", `Word ${name}`, () => wordRelation(name), { class: "small" });
  return [h("span.row", h("span.relation.grow", name), word), facts];
}

function ranked(title, unit, rows) {
  const most = Math.max(1, ...rows.map(([, number]) => number));
  const row = ([name, number]) => {
    const bar = h("span.bar", { style: { width: `${(100 * number) / most}%` } });
    return h("tr", h("td", name), h("td.number", plain(number), bar));
  };
  const head = h("tr", h("th", h("h3", title)), h("th.number", unit));
  return (
    rows.length > 0 && h("section.card", h("table", h("thead", head), h("tbody", rows.map(row))))
  );
}

const plain = (number) => number.toLocaleString("en");
