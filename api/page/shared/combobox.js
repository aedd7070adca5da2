import { get } from "./api.js";
import { fill, h, newId } from "./dom.js";
import { count } from "./format.js";

const PAUSE_MS = 80;

/**
 * Search for an entity as you type. `onpick` gets the entity, as /v1/entities gives it.
 * With `free`, Enter takes the text as it is, unless an arrow key chose a match.
 * The element has `input`, and `picked`: the entity, until the text is changed.
 */
export function entityPicker({ label, placeholder = label, value, onpick, free = false }) {
  const list = h("ul.options", { id: newId(), role: "listbox", "aria-label": "Matches" });
  const note = h("p.muted", { role: "status" });
  const popup = h("div.popup", { hidden: true }, list, note);
  const input = h("input", {
    type: "text",
    role: "combobox",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": false,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 1000,
    placeholder,
    value,
  });
  const box = Object.assign(h("div.combobox", input, popup), { input, picked: null });
  let [found, active, timer, pending] = [[], -1, 0, null];

  function show(entities, message = "") {
    found = entities;
    fill(list, found.map(option));
    list.hidden = !found.length;
    note.textContent = message;
    popup.hidden = !found.length && !message;
    input.ariaExpanded = String(found.length > 0);
    activate(free || !found.length ? -1 : 0);
  }

  function option(entity) {
    const attributes = { id: newId(), role: "option", onclick: () => pick(entity) };
    return h("li", attributes, h("span", entity.name), h("span.muted", describe(entity)));
  }

  function activate(index) {
    active = index;
    for (const [at, item] of [...list.children].entries()) item.ariaSelected = String(at === index);
    if (index < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function stop() {
    clearTimeout(timer);
    pending?.abort();
    pending = null;
  }

  function close() {
    stop();
    show([]);
  }

  function pick(entity) {
    close();
    input.value = entity.name;
    box.picked = entity;
    onpick?.(entity);
  }

  async function search() {
    stop();
    const q = input.value.trim();
    if (!q) return show([]);
    pending = new AbortController();
    try {
      const { entities } = await get("/v1/entities", { q, limit: 8 }, { signal: pending.signal });
      pending = null;
      show(entities, entities.length ? "" : "No entity has that name.");
    } catch (error) {
      if (error.name !== "AbortError") show([], error.message);
    }
  }

  async function enter(event) {
    if ((free && active < 0) || !input.value.trim()) return close();
    event.preventDefault();
    if (active < 0) await search(); // Typing was faster than the search.
    if (active >= 0) pick(found[active]);
  }

  input.addEventListener("input", () => {
    stop();
    box.picked = null;
    activate(-1);
    timer = setTimeout(search, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") return enter(event);
    if (popup.hidden || !["Escape", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape" || !found.length) close();
    else if (event.key === "ArrowDown") activate((active + 1) % found.length);
    else activate((active < 1 ? found.length : active) - 1);
  });
  input.addEventListener("blur", close);
  popup.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the focus.
  return box;
}

export function describe({ types, language, degree }) {
  return [types[0], language, count(degree, "fact")].filter(Boolean).join(" · ");
}
