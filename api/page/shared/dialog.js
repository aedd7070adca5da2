import { h, newId } from "./dom.js";

/**
 * A modal form. Resolves to what `submit(form)` gives, or to null if it is cancelled.
 * An error that `submit` throws is shown in the form, which stays open.
 */
export function ask({ title, content, action = "Save", submit = () => true }) {
  const id = newId();
  const problem = h("p.problem", { role: "alert", hidden: true });
  const confirm = h("button.primary", action);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = h("div.row.end", cancel, confirm);
  const form = h("form.stack", h("h2", { id }, title), content, problem, buttons);
  const dialog = h("dialog", { "aria-labelledby": id }, form);
  let result = null;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      result = await submit(form);
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
      problem.hidden = false;
    }
    confirm.disabled = false;
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(result);
    });
  });
}

/** A control under its label. */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}
