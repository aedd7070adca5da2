// What every edit shares: a dialog, a reason, and Undo.

import { get, requireToken, write } from "../shared/api.js";
import { ask, field } from "../shared/dialog.js";
import { fill, h, newId } from "../shared/dom.js";
import { toastChange, toastError } from "../shared/toast.js";

/** `edits` gives the edits to make when the form is sent. Resolves to the answer, or to null. */
export async function edit({ title, action, content, edits, basedOn, said }) {
  if (!(await signedIn())) return null;
  const why = h("input", { maxlength: 10_000, autocomplete: "off" });
  const edited = await ask({
    title,
    action,
    content: [content, field("Reason (optional)", why)],
    submit() {
      const body = { edits: edits(), why: why.value.trim(), based_on: basedOn };
      return write("POST", "/v1/changes", { body });
    },
  });
  if (edited) toastChange({ ...edited, summary: said ?? edited.summary });
  return edited;
}

/** Before the form, so that its dialog isn't covered by another. */
export function signedIn() {
  return requireToken().then(() => true, toastError);
}

export function textInput(value, attributes = {}) {
  return h("input", { value, maxlength: 1000, autocomplete: "off", ...attributes });
}

export function weightInput(value, placeholder) {
  return h("input", { type: "number", min: 0, step: "any", value, placeholder });
}

export const weightOf = (input) => (input.value === "" ? null : input.valueAsNumber);

/** A field that suggests the graph's relations. It works without them. */
export function relationInput(value) {
  const list = h("datalist", { id: newId() });
  const suggest = ({ relations }) =>
    fill(
      list,
      relations.slice(0, 1000).map(({ name }) => h("option", { value: name })),
    );
  get("/v1/relations").then(suggest, () => {});
  return [textInput(value, { list: list.id, required: true }), list];
}
