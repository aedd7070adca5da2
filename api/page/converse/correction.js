import { relationInput } from "../explore/editing.js";
import { write } from "../shared/api.js";
import { entityPicker } from "../shared/combobox.js";
import { ask, field } from "../shared/dialog.js";
import { h } from "../shared/dom.js";

/** Resolves to the edit, or to null. The end called `suspect` is selected, ready to type over. */
export function correct(fact, suspect) {
  const ends = {
    head: entityPicker({ label: "Head", value: fact.head.name, free: true }),
    tail: entityPicker({ label: "Tail", value: fact.tail.name, free: true }),
  };
  const [relation, known] = relationInput(fact.relation);
  const why = h("input", { maxlength: 1000 });
  for (const input of [ends.head.input, ends.tail.input]) input.required = true;
  ends[suspect].input.autofocus = true;

  function submit() {
    const changes = {
      head: changedEnd(ends.head, fact.head),
      relation: changedText(relation),
      tail: changedEnd(ends.tail, fact.tail),
    };
    if (!Object.values(changes).some(Boolean))
      throw new Error("Change one of the three, or cancel.");
    return write("PATCH", `/v1/facts/${fact.id}`, { body: { ...changes, why: why.value } });
  }

  const content = [
    field("Head", ends.head),
    field("Relation", [relation, known]),
    field("Tail", ends.tail),
    field("Why (optional)", why),
    h("p.small.muted", "A name that the graph doesn't have becomes a new entity."),
  ];
  const edited = ask({ title: "Correct this fact", content, submit });
  ends[suspect].input.select();
  return edited;
}

function changedEnd({ picked, input }, was) {
  if (picked) return picked.id === was.id ? undefined : picked.id;
  return changedText(input);
}

function changedText(input) {
  // A field drops the line breaks of its first value.
  const same = input.value === input.defaultValue.replace(/[\r\n]/g, "");
  return same ? undefined : input.value.trim();
}
