// The selected entity: who it is, what can be done to it, and its facts.

import { get } from "../shared/api.js";
import { h, icon } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { refill, refresh } from "../shared/refresh.js";
import { link } from "../shared/router.js";
import { empty } from "../shared/states.js";
import { labelEntity, mergeEntity, renameEntity } from "./entity_edits.js";
import { addFact } from "./fact_edits.js";
import { factTable, groupRows, PAGE } from "./fact_table.js";
import { groupFilter, groupsPath, NO_FILTERS } from "./state.js";

const OF_EACH = 6;
const PAUSE_MS = 150;
const STATUSES = { "": "Any status", live: "Live", withheld: "Withheld", retracted: "Retracted" };

/** `change` takes the part of the state that the curator has changed. */
export function entityPanel(state, change) {
  const [header, chosen, table] = [h("header.stack"), h("div"), h("div")];
  let timer = 0;
  const filter = (changes) => {
    change({ page: "", ...changes });
    update().then(() => table.parentElement?.scrollTo(0, 0));
  };
  const text = h("input.grow", {
    type: "search",
    "aria-label": "Filter the facts",
    placeholder: "Name or relation",
    maxlength: 1000,
    oninput() {
      clearTimeout(timer);
      timer = setTimeout(() => text.isConnected && filter({ q: text.value }), PAUSE_MS);
    },
  });
  const status = h(
    "select",
    { "aria-label": "Status", onchange: () => filter({ status: status.value }) },
    Object.entries(STATUSES).map(([value, name]) => h("option", { value }, name)),
  );

  async function render() {
    const asked = JSON.stringify(state);
    const page = state.group ? Math.max(0, Number.parseInt(state.page, 10) || 0) : null;
    const { entity, groups } = await get(groupsPath(state.selected || state.entity), {
      ...groupFilter(state.group),
      q: state.q.trim(),
      status: status.value,
      limit: state.group ? PAGE : OF_EACH,
      offset: page * PAGE,
    });
    if (asked === JSON.stringify(state)) refill(header, describe(entity, Boolean(state.selected)));
    if (!groups.length) return nothing(state, entity, () => filter(NO_FILTERS));
    const bodies = groups.map((group) => groupRows(group, page, filter));
    return factTable("Entity", bodies);
  }

  function update() {
    if (document.activeElement !== text) text.value = state.q;
    status.value = state.status in STATUSES ? state.status : "";
    const all = { onclick: () => filter({ group: "" }) };
    refill(chosen, state.group && h("button.quiet.small", all, icon("close"), "All relations"));
    return refresh(table, render);
  }

  return { parts: [header, h("div.row.filters", text, status, chosen), table], update };
}

function describe(entity, offCentre) {
  const action = (text, edit, kind = "") =>
    h(`button.small${kind}`, { "data-key": text, onclick: () => edit(entity) }, text);
  const leads = (text, view) =>
    h("a.button.small.quiet", { href: link(view, { entity: entity.id }) }, text);
  const about = [count(entity.degree, "fact"), entity.namespace, entity.language];
  return [
    h(
      "div",
      h("h2", entity.name),
      h("p.muted.small", about.filter(Boolean).join(" · "), " · ", h("code", entity.id)),
    ),
    labels("Types", entity.types),
    labels("Aliases", entity.aliases),
    h(
      "div.row.edits",
      action("Add fact", addFact, ".primary"),
      action("Rename", renameEntity),
      action("Label", labelEntity),
      action("Merge", mergeEntity),
      leads("History", "history"),
      offCentre && leads("Centre", "explore"),
    ),
  ];
}

function labels(name, all) {
  const shown = all.slice(0, 12).map((label) => h("span.badge", label));
  const rest = all.length > shown.length && count(all.length - shown.length, "more", "more");
  return all.length > 0 && h("p.row.labels.muted.small", name, shown, rest);
}

function nothing({ q, status, group }, entity, clear) {
  if (q || status || group) {
    const button = h("button", { onclick: clear }, "Clear the filters");
    return empty("No fact matches", "Try other words, or another status.", button);
  }
  const button = h("button", { onclick: () => addFact(entity) }, "Add its first fact");
  return empty("No facts yet", "Answers can use this entity once it has one.", button);
}
