// Facts from pasted text, onto the queue.

import { write } from "../shared/api.js";
import { ask, field } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { toast } from "../shared/toast.js";

const MAX_TEXT = 50_000;
const NOT_QUEUED = {
  waiting: "on the queue already",
  decided: "decided before",
  known: "in the graph already",
  retracted: "retracted before",
};

/** Resolves to the first proposal that waits on the queue, if there is one. */
export async function propose() {
  const placeholder = "Duel was directed by Steven Spielberg.";
  const text = h("textarea", { rows: 8, required: true, placeholder });
  const note = h("p.muted.small", { role: "status" }, "The graph changes only if you accept one.");
  const proposals = await ask({
    title: "Propose facts from text",
    action: "Propose",
    content: [field("English text", text), note],
    async submit() {
      if (text.value.length > MAX_TEXT) {
        throw new Error(`That is over ${count(MAX_TEXT, "character")}. Paste a part at a time.`);
      }
      note.textContent = "Reading the text…";
      const answer = await write("POST", "/v1/proposals", { body: { text: text.value } }).finally(
        () => {
          note.textContent = "";
        },
      );
      if (answer.proposals.length) return answer.proposals;
      throw new Error("No fact was found. Try plain statements that name both ends.");
    },
  });
  if (!proposals) return null;
  const those = (outcome) => proposals.filter((each) => each.outcome === outcome);
  const others = Object.entries(NOT_QUEUED)
    .filter(([outcome]) => those(outcome).length)
    .map(([outcome, words]) => `${those(outcome).length} ${words}`);
  toast(`${[`Queued ${count(those("queued").length, "fact")}`, ...others].join("; ")}.`);
  return those("queued")[0] ?? those("waiting")[0];
}
