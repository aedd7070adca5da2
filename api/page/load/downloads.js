// The graph as a file, and a backup.

import { requireToken } from "../shared/api.js";
import { fill, h, icon } from "../shared/dom.js";
import { toastError } from "../shared/toast.js";
import { download } from "../shared/transfer.js";

const FORMATS = { csv: "CSV", parquet: "Parquet", nt: "N-Triples", graphml: "GraphML" };

export function downloads() {
  const options = Object.entries(FORMATS).map(([value, name]) => h("option", { value }, name));
  const format = h("select", { "aria-label": "Format" }, options);
  const graph = () => download("/v1/export", { format: format.value });
  const backup = () => requireToken().then(() => download("/v1/backup"));
  return h(
    "section.card.stack",
    h("h2", "Download"),
    h("p.muted", "The graph as it stands, in a file that loads back."),
    h("div.row", saver("Export the graph", graph), format),
    h("p.muted", "A backup also holds each source, the history and the models."),
    h("div.row", saver("Download a backup", backup)),
  );
}

function saver(text, save) {
  const button = h("button", { onclick }, icon("download"), text);
  async function onclick() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(button, h("span.spinner"), "Writing the file…");
    await save().catch(toastError);
    button.ariaDisabled = null;
    fill(button, icon("download"), text);
  }
  return button;
}
