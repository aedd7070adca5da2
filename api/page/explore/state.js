// All that Explore shows follows from this, and this from the URL.

const TEXTS = ["entity", "selected", "to", "hops", "q", "status", "group", "page"];
export const NO_FILTERS = { q: "", status: "", group: "", page: "" };

export function readState(params) {
  const counts = params.getAll("more").map((each) => each.match(/^(\d{1,4})\.(.+)$/s));
  return {
    ...Object.fromEntries(TEXTS.map((name) => [name, params.get(name) ?? ""])),
    open: new Set(params.getAll("open")), // The keys of the expanded nodes.
    more: new Map(counts.filter(Boolean).map(([, shown, key]) => [key, Number(shown)])),
  };
}

export function writeState(state) {
  return new URLSearchParams([
    ...TEXTS.filter((name) => state[name]).map((name) => [name, state[name]]),
    ...[...state.open].map((key) => ["open", key]),
    ...[...state.more].map(([key, shown]) => ["more", `${shown}.${key}`]),
  ]);
}

/** A relation and its direction, spelt as files do. */
export const groupName = ({ relation, reverse }) => (reverse ? `~${relation}` : relation);

export function groupFilter(name) {
  return name ? { relation: name.replace(/^~/, ""), reverse: name.startsWith("~") } : {};
}

export const groupsPath = (entity) => `/v1/entities/${encodeURIComponent(entity)}/groups`;

/** The end of a fact that is not the entity whose group it is in. */
export const farEnd = (fact, { reverse }) => (reverse ? fact.head : fact.tail);
