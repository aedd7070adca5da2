import { write } from "../shared/api.js";
import { iconButton } from "../shared/dom.js";
import { toast, toastError } from "../shared/toast.js";

/** Good and bad. Pressing the one that is down takes the mark back. */
export function feedbackButtons(exchange, path, key) {
  exchange.marks ??= new Map();
  const { marks, asked } = exchange;
  const marked = JSON.stringify([asked.dialogue, key]);
  const buttons = { good: button("good", "up"), bad: button("bad", "down") };

  function button(rating, name) {
    const onclick = () =>
      (marks.get(marked)?.rating === rating ? unmark() : mark(rating)).catch(toastError);
    const attributes = { class: "small", "data-key": `${rating} ${key}` };
    return iconButton(name, `Mark path ${path.rank} ${rating}`, onclick, attributes);
  }

  async function mark(rating) {
    const facts = path.steps.map(({ fact }) => fact);
    const body = { dialogue: asked.dialogue, facts, rating, start: path.steps[0].from.id };
    // With no key, a mark replaces this person's earlier one for the same dialogue and path.
    const { id } = await write("POST", "/v1/feedback", { body, keyed: false });
    marks.set(marked, { rating, id });
    show();
    toast(`Marked ${rating}. The dialogue is stored with it, for training.`, { undo: unmark });
  }

  async function unmark() {
    await write("DELETE", `/v1/feedback/${marks.get(marked).id}`);
    marks.delete(marked);
    show();
    toast("The mark and its dialogue are removed.");
  }

  function show() {
    for (const [rating, each] of Object.entries(buttons)) {
      each.ariaPressed = String(marks.get(marked)?.rating === rating);
    }
  }

  show();
  return Object.values(buttons);
}
