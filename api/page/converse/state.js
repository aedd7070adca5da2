// All that the URL restores. Replies are not in it: they are asked for again.

const MAX_HOPS = 3;
export const DEFAULT_HOPS = 2;
/** Each is answered on opening, so a link can't hold more than a conversation can. */
const MAX_QUESTIONS = 100;
const ID = /^[0-7][0-9a-f]{15}$/;

export function readState(params) {
  const whole = (name) => (/^\d+$/.test(params.get(name)) ? Number(params.get(name)) : null);
  const ids = (name) => params.getAll(name).filter((id) => ID.test(id));
  const questions = params.getAll("q").slice(0, MAX_QUESTIONS);
  const exchanges = questions.map((text, index) => {
    const start = params.getAll(`start${index}`);
    return { text, start: start.length ? start : undefined };
  });
  return {
    exchanges,
    hops: Math.min(whole("hops") || DEFAULT_HOPS, MAX_HOPS),
    /** The exchange that is inspected. */
    at: Math.min(whole("at") ?? Infinity, exchanges.length - 1),
    /** On a phone, which half is shown. */
    half: params.get("half") === "inspect" ? "inspect" : "chat",
    /** The last column that is lit, or null for all. */
    hop: whole("hop"),
    flow: params.get("flow") === "in" ? "in" : "out",
    /** A number, "all" for each beside the others, or null for their mean. */
    head: params.get("head") === "all" ? "all" : whole("head"),
    versus: params.get("versus") ?? "",
    whyNot: params.get("why_not") ?? "",
    hidden: ids("hide"),
    expanded: ids("more"),
  };
}

/** Defaults are left out. */
export function asParams(state) {
  const { exchanges } = state;
  const pairs = [
    ...exchanges.map(({ text }) => ["q", text]),
    ...exchanges.flatMap(({ start = [] }, index) => start.map((id) => [`start${index}`, id])),
    ["hops", state.hops === DEFAULT_HOPS ? null : state.hops],
    ["at", state.at === exchanges.length - 1 ? null : state.at],
    ["half", state.half === "chat" ? null : state.half],
    ["hop", state.hop],
    ["flow", state.flow === "out" ? null : state.flow],
    ["head", state.head],
    ["versus", state.versus],
    ["why_not", state.whyNot],
    ...state.hidden.map((fact) => ["hide", fact]),
    ...state.expanded.map((entity) => ["more", entity]),
  ];
  return new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== ""));
}

/** What belongs to one question, and ends when another is inspected. */
export function untested() {
  return { hop: null, versus: "", whyNot: "", hidden: [], expanded: [] };
}
