// Choosing a file, and the source that it makes up.

import { field } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { loadFile } from "./loading.js";

const FORMATS = "CSV, TSV, JSON, Parquet, Excel, GraphML, RDF, OpenDialKG or ConceptNet";
// As in loaders/triples.py, so that a file is the same source here and on the command line.
const EXTENSIONS = /(?<=.)(\.([A-Za-z][A-Za-z0-9]{0,4}|parquet|graphml|ndjson|turtle))+$/;
const sizes = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** `take` is given dropped files, and `replace` readies the form to replace a source. */
export function loadForm(params, onchange) {
  const picker = h("input.unseen", { type: "file", onchange: () => take(picker.files) });
  const [prompt, status] = [h("span.stack"), h("div.stack")];
  const source = h("input", { required: true, maxlength: 200, value: params.get("source") });
  const replace = h("input", { type: "checkbox", checked: params.has("replace") });
  const language = h("input", { placeholder: "All, or such as: en ko" });
  const weight = h("input", { type: "number", step: "any", placeholder: "0" });
  const fields = h(
    "fieldset.stack",
    h("label.drop", picker, prompt),
    field("Source", source),
    h("label.choice", replace, "Replace the source: retract its facts that this file lacks"),
    h(
      "details",
      h("summary.muted", "Keep only some facts"),
      h(
        "div.row",
        field("Languages (ConceptNet and RDF)", language),
        field("Least weight", weight),
      ),
    ),
    h("div.row", h("button.primary", "Load")),
  );
  const changed = () => onchange({ source: source.value, replace: replace.checked || null });
  let [file, suggested] = [null, ""];

  function take(files) {
    if (fields.disabled) return;
    if (files.length > 1) return refuse("Load one file at a time.");
    [file] = files;
    picker.value = "";
    fill(prompt, describe(file));
    if (!file) return;
    fill(status);
    // A source that is to be replaced is never chosen by a file's name.
    if (source.value === suggested && !replace.checked) {
      suggested = file.name.replace(EXTENSIONS, "").replace(/^opendialkg_triples$/, "opendialkg");
      source.value = suggested;
    }
    source.focus();
    changed();
  }

  function refuse(advice) {
    fill(status, h("p.problem", { role: "alert" }, advice));
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (!file) return refuse("Choose a file first, or drop one here.");
    const languages = language.value.match(/[\w-]+/g) ?? [];
    const flags = { replace: replace.checked, min_weight: weight.value, languages };
    fields.disabled = true;
    const loaded = await loadFile(file, source.value.trim(), flags, status);
    fields.disabled = false;
    if (!loaded) return picker.focus();
    take([]);
    ready("", false);
    status.querySelector("a").focus();
  }

  function ready(name, replacing = true) {
    [source.value, replace.checked, suggested] = [name, replacing, ""];
    changed();
    picker.focus();
  }

  fill(prompt, describe(null));
  const title = h("h2", "Load a file");
  const element = h("form.card.stack", { onsubmit, oninput: changed }, title, fields, status);
  return { element, take, replace: (name) => ready(name) };
}

function describe(file) {
  if (!file)
    return [h("strong", "Choose a file, or drop one here"), h("span.muted.small", FORMATS)];
  const [size, unit] = file.size < 1e6 ? [file.size / 1e3, "kB"] : [file.size / 1e6, "MB"];
  const about = `${sizes.format(size)} ${unit} · choose or drop another to change it`;
  return [h("strong", file.name), h("span.muted.small", about)];
}
