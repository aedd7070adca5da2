import { h } from "./dom.js";

/** A choice among [value, text, title]s. The element's `choose(value)` marks the chosen one. */
export function segments(label, choices, onchoose) {
  const buttons = choices.map(([value, text, title]) =>
    h("button", { type: "button", title, onclick: () => onchoose(value) }, text),
  );
  const group = h("div.segments", { role: "group", "aria-label": label }, buttons);
  group.choose = (chosen) => {
    for (const [at, [value]] of choices.entries()) buttons[at].ariaPressed = `${value === chosen}`;
  };
  return group;
}
