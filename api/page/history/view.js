import { get } from "../shared/api.js";
import { entityPicker } from "../shared/combobox.js";
import { fill, h, icon } from "../shared/dom.js";
import { isOffensive } from "../shared/effects.js";
import { entityLink, statement, veil } from "../shared/facts.js";
import { listen, refresh } from "../shared/refresh.js";
import { go, link } from "../shared/router.js";
import { empty } from "../shared/states.js";
import { toastError } from "../shared/toast.js";
import { download } from "../shared/transfer.js";
import { changeCard } from "./change.js";
import { importChanges } from "./importing.js";

const PAGE = 25;

export function mount(root, params) {
  const names = ["entity", "fact", "change", "before"];
  const query = Object.fromEntries(names.map((name) => [name, params.get(name)]));
  const list = h("div.stack.changes");
  const update = () => refresh(list, () => changes(query));
  fill(root, h("div.sheet.stack", heading(), list));
  update();
  return listen({ graphchange: update });
}

function heading() {
  const onpick = ({ id }) => go("history", { entity: id });
  const file = h("input", { type: "file", hidden: true, onchange });
  async function onchange() {
    await importChanges(file.files[0]).catch(toastError);
    file.value = ""; // So that the same file can be chosen again.
  }
  const save = () => download("/v1/changes/export").catch(toastError);
  return h(
    "header.row",
    h("h1", "History"),
    entityPicker({ label: "Filter by entity", onpick }),
    h("button", { onclick: save }, icon("download"), "Export changes"),
    h("button", { onclick: () => file.click() }, "Import changes"),
    file,
  );
}

async function changes({ change, before, ...about }) {
  const page = change
    ? { changes: [await get(`/v1/changes/${Number(change)}`)] }
    : await get("/v1/changes", { ...about, before, limit: PAGE });
  const filter = change ? `Change ${change}` : await described(about, page.changes);
  const whole = h("a.button.small", { href: link("history") }, "Show the whole history");
  const turn = (text, to) =>
    h("a.button", { href: link("history", { ...about, before: to }) }, text);
  return [
    filter && h("p.row", h("span", filter), whole),
    page.changes.length ? page.changes.map(changeCard) : nothing(Boolean(filter)),
    h("div.row.end", before && turn("Latest", null), page.next && turn("Older", page.next)),
  ];
}

/** The changes name their subject where they can, since it may have left the graph. */
async function described({ entity, fact }, changes) {
  if (fact) return ["Changes to ", await factName(fact, changes)];
  return entity && ["Changes to ", await entityName(entity, changes), " and its facts"];
}

async function factName(id, changes) {
  const effects = changes.flatMap((change) => change.effects).filter((effect) => effect.id === id);
  if (effects.length) {
    const text = h("strong", effects[0].text);
    return effects.some(isOffensive) ? veil(text) : text;
  }
  const found = await get(`/v1/facts/${id}`);
  return found.status === "withheld" ? veil(statement(found)) : statement(found);
}

async function entityName(id, changes) {
  const [edits, effects] = ["edits", "effects"].map((part) => changes.flatMap((one) => one[part]));
  const ends = edits.flatMap((edit) => [edit.head, edit.tail, edit.fact?.head, edit.fact?.tail]);
  const known =
    effects.find((one) => one.id === id)?.text ?? ends.find((end) => end?.id === id)?.name;
  const name =
    known ?? (await get(`/v1/entities/${encodeURIComponent(id)}`).catch(() => ({}))).name;
  return h("strong", entityLink({ id, name: name ?? id }));
}

function nothing(filtered) {
  const explore = h("a.button", { href: link("explore") }, "Explore the graph");
  return filtered
    ? empty("No one has edited this", "Loads are listed in the whole history only.")
    : empty(
        "No changes yet",
        "Every load and edit is listed here, and edits can be undone.",
        explore,
      );
}
