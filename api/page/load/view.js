import { fill, h } from "../shared/dom.js";
import { listen, refresh } from "../shared/refresh.js";
import { remember } from "../shared/router.js";
import { downloads } from "./downloads.js";
import { loadForm } from "./form.js";
import { sourceTable } from "./sources.js";

export function mount(root, params) {
  const form = loadForm(params, (state) => root.isConnected && remember(state));
  const table = h("div.sources");
  const update = () => refresh(table, () => sourceTable(form.replace));
  const beside = h("div.stack", h("section.card.stack", h("h2", "Sources"), table), downloads());
  fill(root, h("div.sheet.stack", h("h1", "Load"), h("div.halves", form.element, beside)));
  update();

  // Anywhere on the page, or a near miss would make the browser open the file.
  const dragging = (over) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dragging", over);
    if (event.type === "drop") form.take(event.dataTransfer.files);
  };
  const drags = { dragover: dragging(true), dragleave: dragging(false), drop: dragging(false) };
  return listen({ graphchange: update, ...drags });
}
