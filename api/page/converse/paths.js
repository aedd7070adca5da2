// Ranked paths. Pointing at one lights it in the picture, and opening it shows its facts.

import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { factRow } from "./facts.js";
import { feedbackButtons } from "./feedback.js";

/** The same for one path in any ranking. */
export function pathKey({ steps }) {
  return [steps[0].from.id, ...steps.map(({ fact }) => fact)].join(" ");
}

/** `note(path)` goes before the probability. `onpoint` gets the path, and then null. */
export function pathList(conversation, exchange, paths, { place, feedback, note, onpoint }) {
  const point = onpoint ?? ((path) => conversation.tell("point", { exchange, path }));
  const item = (path) => {
    const key = `${place} ${pathKey(path)}`;
    const facts = h("ul.plain.steps", { hidden: true });
    const onclick = () => {
      const rows = path.steps.map((step) => factRow(conversation, exchange, step, key));
      facts.replaceChildren(...rows);
      facts.hidden = !facts.hidden;
      opener.ariaExpanded = String(!facts.hidden);
    };
    const opener = h(
      "button.path",
      { type: "button", "aria-expanded": false, "data-key": key, onclick },
      h("span.rank", path.rank),
      h("span.grow", { dir: "auto" }, path.text),
      note?.(path),
      h("span.share", { style: { "--share": path.probability } }, percent(path.probability)),
    );
    const [enter, leave] = [() => point(path), () => point(null)];
    return h(
      "li",
      { onpointerenter: enter, onpointerleave: leave, onfocusin: enter, onfocusout: leave },
      h("div.line", opener, feedback && feedbackButtons(exchange, path, pathKey(path))),
      facts,
    );
  };
  return h("ol.plain.paths", paths.map(item));
}
