// Why an item is on the queue, and what else the graph says of its entities.

import { get } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { entityLink, figure, sourcesOf, statement } from "../shared/facts.js";
import { count, percent } from "../shared/format.js";
import { load } from "../shared/states.js";

const RELATIONS = 6;
const OF_EACH = 3;
const PAUSE_MS = 100; // A curator who holds a key down skips items faster than this.

/** What a verdict may choose among: the entity that stays, or the fact to retract. */
export function choices(item) {
  return item.entities.length ? item.entities : item.facts.length > 1 ? item.facts : [];
}

export const firstChoice = (item) => (item.entities.length ? 1 : 0);

export function entitiesOf({ entities, facts, proposal }) {
  const ends = [...facts, ...(proposal ? [proposal] : [])].flatMap((one) => [one.head, one.tail]);
  const known = [...entities, ...ends].filter(({ id }) => id);
  return [...new Map(known.map((entity) => [entity.id, entity])).values()];
}

export function claim(item, chosen, choose) {
  if (item.proposal) return proposed(item.proposal);
  if (!choices(item).length) return h("div.card.claim", factLines(item.facts[0]));
  const option = (choice, index) => {
    const state = { checked: index === chosen, "data-key": `choice ${index}` };
    const radio = h("input", {
      type: "radio",
      name: "choice",
      onchange: () => choose(index),
      ...state,
    });
    const lines = choice.head ? factLines(choice, ({ name }) => name) : entityLines(choice);
    return h("label.card.claim", radio, h("span.grow", lines), h("kbd", index + 1));
  };
  const legend = item.entities.length ? "The one that stays" : "The fact that rejecting retracts";
  return h("fieldset", h("legend.muted.small", legend), choices(item).map(option));
}

export function context(item) {
  return h("div.context", entitiesOf(item).slice(0, 4).map(entityCard));
}

function factLines(fact, end) {
  const about = `${sourcesOf(fact)} · weight ${figure(fact.weight)}`;
  return h("span.lines", statement(fact, end), h("span.muted.small", about));
}

function entityLines({ name, degree, namespace, language, types }) {
  const about = [count(degree, "fact"), namespace, language, ...types.slice(0, 3)];
  return h(
    "span.lines",
    h("strong", name),
    h("span.muted.small", about.filter(Boolean).join(" · ")),
  );
}

function proposed(proposal) {
  const end = (one) => [entityLink(one), !one.id && [" ", h("span.badge.accent", "new")]];
  const relation = proposal.new_relation ? " · a new relation" : "";
  return h(
    "div.card.claim",
    h(
      "div.lines",
      statement(proposal, end),
      h("blockquote", proposal.sentence),
      h("span.muted.small", `Confidence ${percent(proposal.confidence)}${relation}`),
    ),
  );
}

function entityCard(entity) {
  const body = h("div");
  load(body, async () => {
    await new Promise((done) => setTimeout(done, PAUSE_MS));
    if (!body.isConnected) return null;
    const query = { status: "live", limit: OF_EACH };
    const { groups } = await get(`/v1/entities/${entity.id}/groups`, query);
    const rest = groups.length - RELATIONS;
    return [
      groups.length ? h("dl", groups.slice(0, RELATIONS).map(groupLines)) : "It has no live fact.",
      rest > 0 && h("p.muted.small", count(rest, "more relation")),
    ];
  });
  return h("section.card", h("h3", entityLink(entity)), body);
}

function groupLines({ relation, reverse, facts, count: total }) {
  const names = facts.map((fact) => (reverse ? fact.head : fact.tail).name).join(", ");
  const rest = total > facts.length && ` and ${count(total - facts.length, "more", "more")}`;
  return [
    h("dt.relation", reverse ? `← ${relation}` : `${relation} →`),
    h("dd", names, h("span.muted", rest)),
  ];
}
