// Before an entity is chosen: the graph's shape, and where to start.

import { get } from "../shared/api.js";
import { fill, h, iconButton } from "../shared/dom.js";
import { entityLink } from "../shared/facts.js";
import { link } from "../shared/router.js";
import { empty, load } from "../shared/states.js";
import { wordRelation } from "./fact_edits.js";

// In facts. Measuring reads them all, and writers wait for it.
const [QUICK, MEASURED_UNASKED] = [100_000, 1_000_000];
const KEPT = "attnio.shape";
let measuring = null;

export async function overview() {
  const stats = await get("/v1/stats");
  if (!stats.entities) {
    const button = h("a.button.primary", { href: link("load") }, "Load a file");
    return empty("The graph is empty", "Load a file of facts, or add the first one above.", button);
  }
  const body = h("div.stack");
  const measure = () =>
    load(body, measured, "Measuring the graph's shape. You can search meanwhile.");
  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  // A few edits hardly move the shape of a large graph.
  if (kept && stats.facts > QUICK && Math.abs(kept.facts - stats.facts) < QUICK / 100) {
    fill(body, report(kept, kept.revision !== stats.revision && measure));
  } else if (stats.facts <= MEASURED_UNASKED) measure();
  else {
    const cost = "Measuring its shape reads every fact, and edits wait until that is done.";
    fill(body, empty("This graph is large", cost, h("button", { onclick: measure }, "Measure it")));
  }
  const advice = "Search above, or start from a hub. Then click any entity to expand it.";
  return h("div.sheet.stack", h("div", h("h2", "Where to start"), h("p.muted", advice)), body);
}

async function measured() {
  measuring ??= get("/v1/shape", { limit: 12 }).finally(() => {
    measuring = null;
  });
  const shape = await measuring;
  sessionStorage.setItem(KEPT, JSON.stringify(shape));
  return report(shape);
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
  const islands = shape.components.map(({ hub, entities }) => [entityLink(hub), entities]);
  const hubs = shape.hubs.map((hub) => [entityLink(hub), hub.facts]);
  const orphans = shape.orphans.map((orphan) => [entityLink(orphan), 0]);
  const stale = again && h("button.small", { onclick: again }, "Measure again");
  return [
    h("dl.totals", Object.entries(totals).map(total)),
    h(
      "div.lists",
      ranked("Hubs", "Facts", hubs),
      ranked("Relations", "Facts", shape.relations.map(relationRow)),
      ranked("Components, by their hub", "Entities", islands),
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
