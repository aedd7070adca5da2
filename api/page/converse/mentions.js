// Linked mentions, as buttons in the dialogue's own text.

import { h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { refill } from "../shared/refresh.js";
import { chooseStart, overlap, STRONG } from "./starts.js";

/** A question shows what it linked itself. Earlier turns also show what the inspected one did. */
export function markMentions(conversation, articles) {
  const { inspected } = conversation;
  const answered = conversation.state.exchanges.filter(({ answer }) => answer);
  const linked = (exchange, turnsAgo) => {
    if (!exchange?.answer || exchange.stale || turnsAgo < 0) return [];
    const turn = exchange.asked.dialogue.length - 1 - turnsAgo;
    const found = exchange.answer.entities.filter((entity) => entity.turn === turn);
    return found.filter((e) => e.attention >= STRONG).map((entity) => ({ entity, exchange }));
  };
  for (const [index, exchange] of answered.entries()) {
    const article = articles.get(exchange);
    const ago = 2 * (answered.indexOf(inspected) - index);
    const inQuestion = [...linked(exchange, 0), ...linked(inspected, ago)];
    const mark = (selector, text, mentions) =>
      refill(article.querySelector(selector), marked(conversation, text, mentions));
    mark(".said", exchange.text, inQuestion);
    mark(".text", exchange.answer.reply.text, linked(inspected, ago - 1));
  }
}

/** Of mentions that overlap, the first is kept. */
function marked(conversation, text, mentions) {
  const letters = [...text]; // Spans count code points, and a string's indices don't.
  const kept = [];
  for (const mention of mentions) {
    if (!kept.some(({ entity }) => overlap(entity, mention.entity))) kept.push(mention);
  }
  kept.sort((one, other) => one.entity.span[0] - other.entity.span[0]);
  const slice = (start, end) => letters.slice(start, end).join("");
  const parts = kept.flatMap((mention, index) => [
    slice(kept[index - 1]?.entity.span[1] ?? 0, mention.entity.span[0]),
    button(conversation, mention, slice(...mention.entity.span)),
  ]);
  return [parts, slice(kept.at(-1)?.entity.span[1] ?? 0)];
}

function button(conversation, { entity, exchange }, words) {
  const attributes = {
    type: "button",
    "data-key": `mention ${entity.span[0]}`,
    title: `Linked to ${entity.name}, with ${percent(entity.attention)} of the attention. Correct it`,
    onclick: () => chooseStart(conversation, exchange, { entity, words }),
  };
  return h("button.mention", attributes, words);
}
