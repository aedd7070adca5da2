// The page follows the system, until the switch says otherwise.

import { iconButton } from "./dom.js";

const KEY = "attnio.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");

export function themeSwitch() {
  let button = document.createElement("button");
  const apply = () => {
    const theme = localStorage.getItem(KEY) ?? systemTheme();
    const other = theme === "dark" ? "light" : "dark";
    const focused = document.activeElement === button;
    const next = iconButton(theme === "dark" ? "sun" : "moon", `Switch to ${other}`, () => {
      if (other === systemTheme()) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, other);
      apply();
    });
    document.documentElement.dataset.theme = theme;
    button.replaceWith(next);
    button = next;
    if (focused) button.focus();
  };
  system.addEventListener("change", apply);
  apply();
  return button;
}
