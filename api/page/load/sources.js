// The sources, and what can be done to one.

import { get, write } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { link } from "../shared/router.js";
import { empty } from "../shared/states.js";
import { toast } from "../shared/toast.js";
import { sourcePath } from "./loading.js";

const CURATORS = "curated";

export async function sourceTable(onreplace) {
  const sources = Object.entries((await get("/v1/stats")).sources);
  if (!sources.length) return empty("No sources yet", "Load a file, and it is listed here.");
  const row = ([name, facts]) => {
    const button = (text, onclick) =>
      h("button.small.quiet", { onclick, "aria-label": `${text} ${name}` }, text);
    const actions =
      name === CURATORS
        ? h("a.button.small.quiet", { href: link("history") }, "History")
        : [button("Replace", () => onreplace(name)), button("Unload", () => unload(name, facts))];
    const size = facts.toLocaleString("en");
    return h("tr", h("td", name), h("td.number", size), h("td.number", actions));
  };
  const head = h(
    "tr",
    h("th", "Source"),
    h("th.number", "Facts"),
    h("th", h("span.unseen", "Edit")),
  );
  sources.sort(([, one], [, other]) => other - one);
  return h("table", h("thead", head), h("tbody", sources.map(row)));
}

async function unload(name, facts) {
  const effect = `This retracts its ${count(facts, "fact")}. Those that another source has stay.`;
  const note = h("p.muted", { role: "status" }, "There is no Undo: you would load its file again.");
  const unloaded = await ask({
    title: `Unload ${name}?`,
    action: "Unload",
    content: [h("p", effect), note],
    submit() {
      note.textContent = "Unloading…";
      return write("DELETE", sourcePath(name)).finally(() => note.replaceChildren());
    },
  });
  if (unloaded) toast(`Unloaded ${name}: ${count(unloaded.retracted, "fact")} retracted.`);
}
