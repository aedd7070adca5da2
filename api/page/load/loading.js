// Sending a file, and saying how far that is and what it did.

import { announceChange } from "../shared/api.js";
import { who } from "../shared/credentials.js";
import { ask } from "../shared/dialog.js";
import { fill, h } from "../shared/dom.js";
import { count, percent } from "../shared/format.js";
import { link } from "../shared/router.js";
import { toast, toastError } from "../shared/toast.js";
import { upload } from "../shared/transfer.js";

export const sourcePath = (name) => `/v1/sources/${encodeURIComponent(name)}`;

/** Reports in `status`, or in a toast if the view has been left. Resolves to true if it loaded. */
export async function loadFile(file, source, flags, status) {
  try {
    const loaded = await send(file, source, flags, status);
    announceChange();
    fill(status, report(loaded));
    if (!status.isConnected) toast(`Loaded ${source}: ${count(loaded.added, "fact")} added.`);
    return true;
  } catch (error) {
    fill(status, h("p.problem", { role: "alert" }, withoutFlags(error.message)));
    if (!status.isConnected) toastError(error);
    else if (error.status === 409 && flags.replace && !flags.force && (await insist(error))) {
      return loadFile(file, source, { ...flags, force: true }, status);
    }
    return false;
  }
}

async function send(file, source, flags, status) {
  const [bar, words] = [
    h("progress", { value: 0, "aria-label": "Load" }),
    h("p.muted", "Sending…"),
  ];
  const started = Date.now();
  let sent = 0;
  function tell() {
    const seconds = Math.round((Date.now() - started) / 1000);
    words.textContent =
      sent < 1
        ? `Sending ${file.name}: ${percent(sent)}`
        : `Reading and storing its facts: ${seconds} s. None shows until all are in.`;
    if (sent < 1) bar.value = sent;
    else bar.removeAttribute("value");
  }
  const clock = setInterval(tell, 1000);
  fill(status, bar, words);
  return upload(sourcePath(source), { ...flags, who: who() }, file, (share) => {
    sent = share;
    tell();
  }).finally(() => clearInterval(clock));
}

/** The server's advice about a flag is for the command line. */
const withoutFlags = (message) => message.replace(/ Pass --yes[^.]*\./, "");

function insist(error) {
  const content = h("p", withoutFlags(error.message));
  return ask({ title: "Retract over half of the source?", action: "Replace anyway", content });
}

function report({ source, added, present, retracted, skipped }) {
  const counts = [`${count(added, "fact")} added`, `${present.toLocaleString("en")} already there`];
  if (retracted) counts.push(`${retracted.toLocaleString("en")} retracted`);
  const left = Object.entries(skipped).map(
    ([why, rows]) => `${count(rows, "row")} skipped: ${why}.`,
  );
  return h(
    "div.stack.loaded",
    { role: "status" },
    h("p", h("strong", `Loaded ${source}. `), `${counts.join(", ")}.`),
    left.map((line) => h("p.muted", line)),
    h(
      "div.row",
      h("a.button", { href: link("explore") }, "Explore the graph"),
      h("a.button", { href: link("review") }, "Review it"),
    ),
  );
}
