// One change: who, when and why, its effects, and Undo.

import { get, undo } from "../shared/api.js";
import { fill, h, icon } from "../shared/dom.js";
import { effectsTable, isOffensive } from "../shared/effects.js";
import { veil } from "../shared/facts.js";
import { link } from "../shared/router.js";
import { load } from "../shared/states.js";
import { toastChange, toastError } from "../shared/toast.js";

const times = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function changeCard(change) {
  const { id, who, why, effects, undone_by: undoneBy } = change;
  const obstacle = h("div.obstacle.stack", { hidden: true });
  const summary = change.summary
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/review item (\w+)(-[0-9a-f]{16})+$/, "a review item ($1)");
  const about = [changeLink(id, `#${id}`), ` · ${who} · `, when(change.time)];
  return h(
    "article.card.change",
    { "aria-label": `Change ${id}`, class: undoneBy && "undone" },
    h(
      "header.row",
      h(
        "div.grow",
        h("h2", effects.some(isOffensive) ? [`${change.action} `, veil(summary)] : summary),
        h("p.muted.small", about),
      ),
      undoneBy && h("span.badge", changeLink(undoneBy, `undone by #${undoneBy}`)),
      !undoneBy && change.edits.length > 0 && undoButton(id, obstacle),
    ),
    why && h("blockquote", why),
    effects.length > 0 && effectsTable(effects),
    obstacle,
  );
}

function changeLink(change, text) {
  return h("a.name", { href: link("history", { change }) }, text);
}

/** An imported change may give its time in any words. */
function when(time) {
  const date = new Date(time);
  return h("time", { title: time }, Number.isNaN(date.getTime()) ? time : times.format(date));
}

function undoButton(id, obstacle) {
  async function onclick() {
    try {
      toastChange(await undo(id));
    } catch (error) {
      if (error.status === 409 && error.change) showObstacle(obstacle, error.change);
      else toastError(error);
    }
  }
  const named = { "aria-label": `Undo change ${id}`, "data-key": `undo ${id}` };
  return h("button.small", { onclick, ...named }, icon("undo"), "Undo");
}

function showObstacle(element, id) {
  const later = h("div");
  const advice = `Nothing was undone: change ${id} is in the way. Undo that first, or leave both.`;
  fill(element, h("p.problem", { role: "alert" }, advice), later);
  element.hidden = false;
  load(later, async () => changeCard(await get(`/v1/changes/${id}`)));
}
