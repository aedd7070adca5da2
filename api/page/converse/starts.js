// Correcting the linking: the entities that paths may start from.

import { get } from "../shared/api.js";
import { describe, entityPicker } from "../shared/combobox.js";
import { ask } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";

/** The least initial attention at which an entity counts as linked. */
export const STRONG = 0.02;
const LISTED = 6;

/** Whether two linked entities are readings of the same words. */
export function overlap(one, other) {
  return one.turn === other.turn && one.span[0] < other.span[1] && other.span[0] < one.span[1];
}

/** `mention`, if one was clicked, has the `entity` that its `words` were linked to. */
export async function chooseStart(conversation, exchange, mention) {
  const { entities } = exchange.answer;
  const readings = mention ? entities.filter((entity) => overlap(entity, mention.entity)) : [];
  const list = h("ul.plain.starts");
  const box = (id) => list.querySelector(`[value="${id}"]`);
  const offer = (entity, checked) => {
    if (!box(entity.id)) list.append(choice(entity, checked));
  };
  const onpick = (entity) => {
    for (const replaced of readings.map(({ id }) => box(id)))
      if (replaced) replaced.checked = false;
    offer(entity, true);
    box(entity.id).checked = true;
    picker.input.value = "";
  };
  const picker = entityPicker({ label: "Search for another entity", onpick });
  for (const [index, entity] of entities.entries()) {
    const strong = Boolean(exchange.start) || entity.attention >= STRONG;
    if (strong || index < LISTED) offer(entity, strong);
  }
  if (mention) offer(mention.entity, true);
  const start = await ask({
    title: mention ? `What does “${mention.words}” mean?` : "Where should paths start?",
    content: [picker, h("p.muted", "Paths start only from the ticked entities."), list],
    action: "Answer again",
    submit() {
      const ticked = [...list.querySelectorAll(":checked")].map(({ value }) => value);
      if (!ticked.length) throw new Error("Tick an entity, or search for one.");
      return ticked;
    },
  });
  if (start) await conversation.startFrom(exchange, start);
}

function choice({ id, name, attention }, checked) {
  // Namesakes differ only in these. Without them, the choice can still be made.
  const details = h("span.small.muted.grow");
  get(`/v1/entities/${id}`).then(
    (entity) => details.append(describe(entity)),
    () => details.append("no details"),
  );
  const share = attention !== undefined && h("span.small.muted.number", percent(attention));
  const box = h("input", { type: "checkbox", value: id, checked });
  return h("li", h("label.row", box, h("bdi", name), details, share));
}
