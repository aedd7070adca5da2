// Facts as curators see them. A view that uses these imports styles/facts.css.

import { h } from "./dom.js";
import { link } from "./router.js";

export const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 4 });

export function entityLink({ id, name }) {
  return id ? h("a.name", { href: link("explore", { entity: id }) }, name) : h("span.name", name);
}

export function statement({ head, relation, tail }, end = entityLink) {
  return h("span.statement", end(head), " ", h("span.relation", relation), " ", end(tail));
}

/** A source's own weight is given where it isn't the fact's. */
export function sourcesOf(fact) {
  return Object.entries(fact.sources)
    .map(([name, weight]) => (weight === fact.weight ? name : `${name} (${figure(weight)})`))
    .join(", ");
}

export function statusBadge({ status }) {
  return status !== "live" && h("span.badge", { class: status === "withheld" && "warn" }, status);
}

/** A button in place of offensive `content`, which is not in the page until that is pressed. */
export function veil(content) {
  const shown = h("span", { tabindex: -1 }, content);
  const onclick = () => {
    button.replaceWith(shown);
    shown.focus();
  };
  const button = h("button.small.veil", { type: "button", onclick }, "Show offensive text");
  return button;
}
