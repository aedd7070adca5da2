import { get } from "../shared/api.js";
import { entityPicker } from "../shared/combobox.js";
import { field } from "../shared/dialog.js";
import { h, iconButton } from "../shared/dom.js";
import { figure, statement, veil } from "../shared/facts.js";
import { toastError } from "../shared/toast.js";
import { edit, relationInput, textInput, weightInput, weightOf } from "./editing.js";

const NEW_NAMES = "A name or a relation that the graph lacks is created.";
const RULINGS = {
  retract: ["Retract", "Retracted", "Answers stop using it, and no load brings it back."],
  restore: ["Restore", "Restored", "It comes back into the graph."],
  allow: ["Allow", "Allowed", "It is flagged as offensive. Answers will be able to use it."],
};

export function addFact(head) {
  const [parts, weight] = [factFields({ head }), weightInput(null, "1")];
  return edit({
    title: "Add a fact",
    action: "Add",
    content: [parts.content, field("Weight (optional)", weight)],
    edits: () => [{ op: "add", ...parts.read(), weight: weightOf(weight) }],
  });
}

/** The buttons of a fact's row. */
export function factActions(fact) {
  const action = (name, label, onclick, key = label) =>
    iconButton(name, label, onclick, { class: "small", "data-key": `${fact.id} ${key}` });
  const ruling = (name, op) => action(name, RULINGS[op][0], () => rule(fact, op), "rule");
  return h(
    "span.actions",
    fact.status === "live" && action("edit", "Correct", () => correct(fact)),
    fact.status === "withheld" && action("check", "Allow", () => rule(fact, "allow")),
    fact.status === "retracted" ? ruling("undo", "restore") : ruling("retract", "retract"),
  );
}

export function weightButton(fact) {
  const text = figure(fact.weight);
  const attributes = {
    type: "button",
    title: "Reweight",
    "aria-label": `Reweight from ${text}`,
    "data-key": `${fact.id} weight`,
    disabled: fact.status === "retracted",
    onclick: () => reweight(fact),
  };
  return h("button.quiet.small", attributes, text);
}

export async function wordRelation(relation) {
  const known = await get("/v1/relations").catch(toastError);
  if (!known) return;
  const { wording } = known.relations.find(({ name }) => name === relation) ?? {};
  const words = textInput(wording, { maxlength: 200, placeholder: "was directed by" });
  await edit({
    title: `Word ${relation}`,
    content: [
      field("The words between head and tail", words),
      h("p.muted.small", "Replies and ranking use them. Leave it empty to go by the name."),
    ],
    edits: () => [{ op: "word", relation, wording: words.value.trim() || null }],
  });
}

function rule(fact, op) {
  const [action, done, effect] = RULINGS[op];
  return edit({
    title: `${action} this fact`,
    action,
    content: [quoted(fact), h("p.muted", effect)],
    edits: () => [{ op, fact: fact.id }],
    said: fact.offensive ? `${done} the flagged fact.` : null,
  });
}

function correct(fact) {
  const parts = factFields(fact);
  return edit({
    title: "Correct this fact",
    action: "Correct",
    content: parts.content,
    edits: () => [{ op: "correct", fact: fact.id, ...parts.read() }],
  });
}

function reweight(fact) {
  const weight = weightInput(fact.weight, "Its sources' weight");
  return edit({
    title: "Reweight this fact",
    action: "Reweight",
    content: [quoted(fact), field("Weight (empty for its sources')", weight)],
    edits: () => [{ op: "reweight", fact: fact.id, weight: weightOf(weight) }],
    said: fact.offensive ? "Reweighted the flagged fact." : null,
  });
}

function quoted(fact) {
  const said = statement(fact, ({ name }) => name);
  return h("p", fact.offensive ? veil(said) : said);
}

function factFields(fact) {
  const [head, tail] = [endPicker("Head", fact.head), endPicker("Tail", fact.tail)];
  const relation = relationInput(fact.relation);
  const given = (picker) => picker.picked?.id ?? picker.input.value;
  if (fact.head) (fact.tail ? tail.input : relation[0]).autofocus = true;
  return {
    content: [
      field("Head", head),
      field("Relation", relation),
      field("Tail", tail),
      h("p.muted.small", NEW_NAMES),
    ],
    read: () => ({ head: given(head), relation: relation[0].value, tail: given(tail) }),
  };
}

function endPicker(label, entity) {
  const picker = entityPicker({ label, placeholder: "", value: entity?.name, free: true });
  picker.input.required = true;
  return Object.assign(picker, { picked: entity });
}
