import { undo } from "./api.js";
import { fill, h, iconButton } from "./dom.js";

const SHOWN_MS = 10_000;
const region = document.getElementById("toasts");

/** A message, in place of the one before. With the async function `undo`, it has that button. */
export function toast(text, { undo: revert, failed = false } = {}) {
  const onclick = () => {
    note.remove();
    revert().catch(toastError);
  };
  const note = h(
    "div.toast",
    { class: failed && "failed" },
    h("span", text),
    revert && h("button", { type: "button", onclick }, "Undo"),
    iconButton("close", "Dismiss", () => note.remove()),
  );
  const expire = () => {
    if (note.matches(":hover, :focus-within")) setTimeout(expire, SHOWN_MS);
    else note.remove();
  };
  fill(region, note);
  if (!failed) setTimeout(expire, SHOWN_MS);
}

export function toastError(error) {
  toast(error.message, { failed: true });
}

/** Report the answer to an edit, with Undo. `undone` is called after that. */
export function toastChange(edited, undone) {
  if (!edited.changed) return toast("That was so already. Nothing changed.");
  const revert = async () => {
    await undo(edited.change);
    toast("Undone.");
    await undone?.();
  };
  toast(
    edited.summary.replace(/^./, (first) => first.toUpperCase()),
    { undo: revert },
  );
}
