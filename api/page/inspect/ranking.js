// The ranked paths, and how they moved when facts were hidden.

import { pathKey, pathList } from "../converse/paths.js";
import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";

const SLIDE_MS = 450;
const LISTED = 10;

export function ranking(conversation, exchange, { paths, without }, baseline, onpoint) {
  const before = new Map(baseline?.paths.map((path) => [pathKey(path), path]));
  const note = baseline && ((path) => movement(path, before.get(pathKey(path))));
  const usesHidden = ({ steps }) => steps.some(({ fact }) => without.includes(fact));
  const gone = baseline?.paths.slice(0, LISTED).filter(usesHidden) ?? [];
  return [
    h("h3.label", "Ranked paths"),
    gone.length > 0 && h("ul.plain.gone", gone.map(goneItem)),
    pathList(conversation, exchange, paths, { place: "ranking", note, onpoint }),
  ];
}

function goneItem({ rank, text, probability }) {
  const was = h("span.small.number", `was ${rank}, at ${percent(probability)}`);
  return h("li", h("s.grow", { dir: "auto" }, text), was);
}

function movement(path, was) {
  if (!was) return h("span.badge.accent", "new");
  const rise = was.rank - path.rank;
  const arrow = rise > 0 ? h("span.badge.accent", `↑ ${rise}`) : h("span.badge.warn", `↓ ${-rise}`);
  return [rise !== 0 && arrow, h("span.small.muted.number", `was ${percent(was.probability)}`)];
}

/** Note where the paths are. What this gives slides those of another pane from there. */
export function slide(from) {
  const rows = (pane) => [...pane.querySelectorAll(".part .path")];
  const top = (row) =>
    row.getBoundingClientRect().top - row.closest(".part").getBoundingClientRect().top;
  const tops = new Map(rows(from).map((row) => [row.dataset.key, top(row)]));
  return (to) => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const row of rows(to).filter(({ dataset }) => tops.has(dataset.key))) {
      const translate = [`0 ${tops.get(row.dataset.key) - top(row)}px`, "0 0"];
      row.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out" });
    }
  };
}
