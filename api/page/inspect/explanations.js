import { post } from "../shared/api.js";

const ROWS = 10;
/** Enough of the ranking with nothing hidden to say where a path rose from. */
const BASELINE_PATHS = 100;

/** For each question: its `query`, its `explanation`, and a `baseline` if facts are hidden. */
export function explanations(query, state, signal) {
  const queries = state.versus ? [query, rephrased(query, state.versus)] : [query];
  return Promise.all(queries.map((each) => explained(each, state, signal)));
}

/** Another last turn, after the same dialogue. */
function rephrased({ dialogue, max_hops }, text) {
  return { dialogue: [...dialogue.slice(0, -1), { role: "user", text }], max_hops };
}

async function explained(query, { hidden, whyNot, expanded }, signal) {
  const tests = { without: hidden, why_not: whyNot || null };
  const picture = { rows: ROWS, expand: expanded };
  const [explanation, baseline] = await Promise.all([
    post("/v1/explain", { ...query, ...tests, picture }, { signal }),
    hidden.length ? post("/v1/paths", { ...query, k: BASELINE_PATHS }, { signal }) : null,
  ]);
  return { query, explanation, baseline };
}
