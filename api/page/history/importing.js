// A file of changes: what it would do, and then doing it.

import { announceChange } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { toast } from "../shared/toast.js";
import { upload } from "../shared/transfer.js";

const ROUTE = "/v1/changes/import";
const LISTED = 8;

export async function importChanges(file) {
  const { applied, skipped, summaries } = await upload(ROUTE, { dry_run: true }, file);
  const there = `${count(skipped, "change")} that the graph has already`;
  if (!applied) return toast(`Nothing to apply: ${file.name} holds ${there}.`);
  const listed = summaries.slice(0, LISTED).map((summary) => h("li", summary));
  const done = await ask({
    title: `Apply ${count(applied, "change")} from ${file.name}?`,
    action: "Apply",
    content: [
      h("ul.small", listed, applied > LISTED && h("li", `and ${applied - LISTED} more`)),
      h("p.muted", "All of them apply, or none.", skipped > 0 && ` It skips ${there}.`),
    ],
    submit: () => upload(ROUTE, {}, file),
  });
  if (!done) return;
  announceChange();
  toast(`Applied ${count(done.applied, "change")}.`);
}
