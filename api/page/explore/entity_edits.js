import { post } from "../shared/api.js";
import { entityPicker } from "../shared/combobox.js";
import { ask, field } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { effectsTable } from "../shared/effects.js";
import { count } from "../shared/format.js";
import { go } from "../shared/router.js";
import { edit, signedIn, textInput } from "./editing.js";

export async function createEntity() {
  const [name, ownId] = [textInput("", { required: true }), textInput("")];
  const labels = labelFields({ aliases: [], types: [] });
  const created = await edit({
    title: "Create an entity",
    action: "Create",
    content: [field("Name", name), labels.content, field("Own id (only for a namesake)", ownId)],
    edits: () => [
      { op: "create", name: name.value, own_id: ownId.value.trim() || null, ...labels.read() },
    ],
  });
  if (created) go("explore", { entity: created.entities[0] });
}

export function renameEntity(entity) {
  const name = textInput(entity.name, { required: true });
  return edit({
    title: "Rename this entity",
    action: "Rename",
    content: [field("Name", name), h("p.muted.small", "Its source's name stays as an alias.")],
    edits: () => [{ op: "rename", entity: entity.id, name: name.value }],
  });
}

export function labelEntity(entity) {
  const labels = labelFields(entity);
  const less = (all, some) => all.filter((label) => !some.includes(label));
  const differences = (now) =>
    Object.keys(now).flatMap((kind) => [
      [`add_${kind}`, less(now[kind], entity[kind].flatMap(linesOf))],
      [`remove_${kind}`, entity[kind].filter((label) => less(linesOf(label), now[kind]).length)],
    ]);
  return edit({
    title: "Aliases and types",
    content: labels.content,
    edits: () => [
      { op: "label", entity: entity.id, ...Object.fromEntries(differences(labels.read())) },
    ],
  });
}

export async function mergeEntity(entity) {
  const trial = (await signedIn()) && (await tryMerge(entity));
  if (!trial) return;
  const { into, edits, effects, revision } = trial;
  const facts = effects.filter(({ kind }) => kind === "fact");
  const gained = facts.filter(({ before, after }) => isAbsent(before) && !isAbsent(after)).length;
  const lost = facts.filter(({ before, after }) => !isAbsent(before) && isAbsent(after)).length;
  const outcome =
    `Nothing has changed yet. “${entity.name}” would give up ${count(lost, "fact")}, ` +
    `and “${into.name}” would gain ${count(gained, "new one")}.`;
  await edit({
    title: `Merge “${entity.name}” into “${into.name}”?`,
    action: "Merge",
    content: [h("p", outcome), h("div.merge-preview", { tabindex: 0 }, effectsTable(effects))],
    edits: () => edits,
    basedOn: revision,
  });
}

function tryMerge(entity) {
  const picker = entityPicker({ label: "The entity that stays", placeholder: "Search" });
  return ask({
    title: `Merge “${entity.name}” into another entity`,
    action: "Preview",
    content: [
      field("The entity that stays", picker),
      h("p.muted.small", "It takes this one's facts, names and types. Later loads follow."),
    ],
    async submit() {
      const into = picker.picked;
      if (!into) throw new Error("Choose the entity that stays from the list of matches.");
      const edits = [{ op: "merge", entity: entity.id, into: into.id }];
      return { into, edits, ...(await post("/v1/changes", { edits, dry_run: true })) };
    },
  });
}

const isAbsent = ({ status }) => status === "absent";

function linesOf(text) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

function labelFields(entity) {
  const [aliases, types] = [entity.aliases, entity.types].map((labels) =>
    h("textarea", { rows: 2 }, labels.join("\n")),
  );
  return {
    content: [field("Aliases, one a line", aliases), field("Types, one a line", types)],
    read: () => ({ aliases: linesOf(aliases.value), types: linesOf(types.value) }),
  };
}
