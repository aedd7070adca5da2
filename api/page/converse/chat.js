import { get } from "../shared/api.js";
import { h, icon } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { refill } from "../shared/refresh.js";
import { link } from "../shared/router.js";
import { empty, load } from "../shared/states.js";
import { exchangeParts } from "./exchange.js";
import { markMentions } from "./mentions.js";

const MAX_TEXT = 10_000;

export function chat(conversation) {
  const { state } = conversation;
  const welcome = h("div.welcome");
  const log = h("div.log", welcome);
  const spoken = h("p.unseen", { role: "status" });
  const form = composer(conversation);
  const articles = new Map();

  function show(exchange) {
    if (!articles.has(exchange)) articles.set(exchange, log.appendChild(h("article.exchange")));
    welcome.remove();
    refill(articles.get(exchange), exchangeParts(conversation, exchange));
    mark();
    if (exchange !== conversation.inspected) return;
    articles.get(exchange).scrollIntoView({ block: "nearest" });
    spoken.textContent = exchange.stale ? "" : (exchange.answer?.reply.text ?? "");
  }

  function mark() {
    for (const [exchange, article] of articles) {
      article.ariaCurrent = exchange === conversation.inspected ? "true" : null;
    }
    markMentions(conversation, articles);
  }

  conversation.on("exchange", show);
  conversation.on("inspect", mark);
  conversation.on("edited", (exchange) => {
    (articles.get(exchange).querySelector(".edit button") ?? form.elements.text).focus();
  });
  const open = (text) => {
    form.elements.text.focus({ preventScroll: true });
    conversation.ask(text);
  };
  if (!state.exchanges.length) load(welcome, () => openers(open));
  return h("section.chat", { "aria-label": "Conversation" }, log, spoken, form);
}

async function openers(open) {
  const [{ openers: texts }, { facts }] = await Promise.all([get("/v1/openers"), get("/v1/stats")]);
  if (!facts) {
    const button = h("a.button", { href: link("load") }, "Load a file");
    return empty("The graph is empty", "Load some facts, then ask about them here.", button);
  }
  const opener = (text) =>
    h("li", h("button", { type: "button", onclick: () => open(text) }, text));
  return [
    h("h2", "Ask about the graph"),
    h("p.muted", `Name anything in its ${count(facts, "fact")}${texts.length ? ", or try:" : "."}`),
    h("ul.plain.openers", texts.map(opener)),
  ];
}

function composer(conversation) {
  const text = h("textarea", {
    name: "text",
    rows: 1,
    maxlength: MAX_TEXT,
    "aria-label": "Your message",
    placeholder: "Ask, or just talk",
    enterkeyhint: "send",
    oninput: () => conversation.warming.typed(text.value),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    },
  });
  const hops = h(
    "select.small",
    { "aria-label": "Longest path", onchange: () => conversation.setHops(Number(hops.value)) },
    [1, 2, 3].map((value) => h("option", { value }, `Up to ${count(value, "hop")}`)),
  );
  const send = h("button.primary.square", { "aria-label": "Send", title: "Send" }, icon("send"));
  const anew = h(
    "a.button.quiet.small",
    { href: link("converse"), "aria-label": "New conversation", title: "New conversation" },
    icon("plus"),
    "New",
  );
  const form = h("form.composer", text, h("div.row", hops, anew, h("span.grow"), send));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!text.value.trim()) return;
    conversation.ask(text.value.trim());
    text.value = "";
  });
  const update = () => {
    hops.value = conversation.state.hops;
    anew.hidden = !conversation.state.exchanges.length;
  };
  conversation.on("state", update);
  update();
  return form;
}
