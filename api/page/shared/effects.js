// What a change did, or would do: each subject, before and after.

import { fill, h } from "./dom.js";
import { figure, veil } from "./facts.js";
import { count } from "./format.js";
import { link } from "./router.js";

const FIRST = 4;
const AT_ONCE = 100;

export const isOffensive = ({ before, after }) =>
  before.status === "withheld" || after.status === "withheld";

export function effectsTable(effects) {
  const body = h("tbody");
  const more = h("button.quiet.small", { type: "button", onclick: () => show(AT_ONCE) });
  function show(rows) {
    const shown = body.children.length;
    body.append(...effects.slice(shown, shown + rows).map(row));
    more.hidden = body.children.length === effects.length;
    fill(more, count(effects.length - body.children.length, "more effect"));
  }
  show(FIRST);
  const head = ["What", "Before", "After"].map((name) => h("th", { scope: "col" }, name));
  return h("div.effects", h("table", h("thead", h("tr", head)), body), more);
}

function row(effect) {
  const { before, after } = effect;
  return h(
    "tr",
    h("td", isOffensive(effect) ? veil(subject(effect)) : subject(effect)),
    h("td.muted", state(effect.kind, before, after)),
    h("td", state(effect.kind, after, before)),
  );
}

function subject({ kind, id, text }) {
  if (kind === "decision") return reviewItem(...id.split("-"));
  if (kind === "wording") return ["Wording of ", h("span.relation", text)];
  return h("a.name", { href: link("history", { [kind]: id }), title: "Its history" }, text);
}

/** An item's id holds those of its entities or facts. */
function reviewItem(kind, ...subjects) {
  const [view, noun] = kind === "duplicate" ? ["explore", "entity"] : ["history", "fact"];
  const leads = (id, index) => [
    " · ",
    h("a", { href: link(view, { [noun]: id }) }, `${noun} ${index + 1}`),
  ];
  return [`Review item (${kind})`, kind !== "proposal" && subjects.map(leads)];
}

/** One side of an effect, in the respects in which it differs from the other. */
function state(kind, own, other) {
  if (kind === "decision") return own.decision ?? "waiting";
  if (kind === "wording") return own.wording ?? "its name";
  const parts = kind === "fact" ? factParts(own, other) : entityParts(own, other);
  return parts.filter(Boolean).join(", ") || "—";
}

function factParts(own, other) {
  const weighed = own.weight !== null && own.weight !== (other.weight ?? 1);
  return [own.status, weighed && `weight ${figure(own.weight)}`, own.added && "curated"];
}

function entityParts(own, other) {
  const only = (field) => own[field].filter((label) => !other[field].includes(label));
  return [
    own.name !== other.name && `named “${own.name}”`,
    own.created && !other.created && "created",
    own.merged_into !== other.merged_into && (own.merged_into ? "merged" : "separate"),
    ...only("aliases").map((alias) => `alias “${alias}”`),
    ...only("types").map((type) => `type “${type}”`),
  ];
}
