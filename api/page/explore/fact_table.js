// An entity's facts: the first few of each relation, or the pages of one.

import { h, iconButton } from "../shared/dom.js";
import { entityLink, sourcesOf, statusBadge, veil } from "../shared/facts.js";
import { count } from "../shared/format.js";
import { link } from "../shared/router.js";
import { factActions, weightButton, wordRelation } from "./fact_edits.js";
import { farEnd, groupName } from "./state.js";

export const PAGE = 50;

export function factTable(subject, bodies) {
  const names = [subject, "Source", "Weight", h("span.unseen", "Edit")];
  const head = names.map((name) => h("th", { scope: "col" }, name));
  return h("table.facts", h("thead", h("tr", head)), bodies);
}

export function factRow(fact, said) {
  const history = { href: link("history", { fact: fact.id }), title: "History of this fact" };
  return h(
    "tr",
    { class: fact.status },
    h("td", fact.offensive ? veil(said) : said, " ", statusBadge(fact)),
    h("td.muted.small", h("a.name", history, sourcesOf(fact) || "none")),
    h("td.number", weightButton(fact)),
    h("td", factActions(fact)),
  );
}

export function headingRow(...content) {
  return h("tr.heading", h("th", { scope: "rowgroup", colspan: 4 }, h("div.row", content)));
}

/** `page` counts from 0, and is null where every relation is shown. */
export function groupRows(group, page, filter) {
  const name = groupName(group);
  const word = () => wordRelation(group.relation);
  const heading = headingRow(
    h("span.relation", group.reverse ? `← ${group.relation}` : `${group.relation} →`),
    h("span.unseen", group.reverse ? "incoming" : "outgoing"),
    h("span.grow", group.count.toLocaleString("en")),
    iconButton("edit", `Word ${group.relation}`, word, { class: "small", "data-key": `w${name}` }),
  );
  const facts = group.facts.map((fact) => ({
    ...fact,
    offensive: group.offensive.includes(fact.id),
  }));
  const rows = facts.map((fact) => factRow(fact, entityLink(farEnd(fact, group))));
  const foot = page === null ? seeAll(group, filter) : pager(group, page, filter);
  return h("tbody", heading, rows, foot && h("tr", h("td", { colspan: 4 }, foot)));
}

function seeAll(group, filter) {
  const onclick = () => filter({ group: groupName(group) });
  const text = `All ${count(group.count, "fact")}`;
  return group.count > group.facts.length && h("button.quiet.small", { onclick }, text);
}

function pager({ count: total }, page, filter) {
  const [first, last] = [page * PAGE + 1, Math.min((page + 1) * PAGE, total)];
  const turn = (text, by, disabled) => {
    const onclick = () => filter({ page: String(page + by) });
    return h("button.small", { onclick, disabled, "data-key": text }, text);
  };
  const place = first > last ? "Past the end" : `${first}–${last} of ${total.toLocaleString("en")}`;
  const buttons = [turn("Previous", -1, page === 0), turn("Next", 1, last === total)];
  return (total > PAGE || page > 0) && h("div.row", h("span.grow.muted", place), buttons);
}
