// The exchanges, kept in step with the graph: after any change, they are answered again in order.
//
// An exchange has `text` and perhaps `start`; then `query`; then `error`, or `answer` with
// the query that it was `asked`. `edits` are the changes made from it, and `before` is its reply
// before the last of them.

import { get, post, undo } from "../shared/api.js";
import { remember } from "../shared/router.js";
import { asParams, untested } from "./state.js";
import { Warming } from "./warming.js";

const MAX_TURNS = 199;
const MAX_EXPANDED = 30;

/** Its events: "exchange" (one changed), "inspect" (what is inspected did), and "state". */
export class Conversation extends EventTarget {
  #answering = new AbortController();
  #closed = false;

  /** The inspector's request. A reply waits for it, since both would share the server's cores. */
  drawing = Promise.resolve();

  warming = new Warming((text) => this.#query({ text }, this.state.exchanges.length));

  constructor(state) {
    super();
    this.state = state;
  }

  get inspected() {
    return this.state.exchanges[this.state.at];
  }

  on(name, listener) {
    this.addEventListener(name, (event) => listener(event.detail));
  }

  tell(name, detail) {
    if (!this.#closed) this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  set(changes) {
    if (this.#closed) return;
    Object.assign(this.state, changes);
    remember(asParams(this.state));
    this.tell("state");
  }

  /** As `set`, for a change that needs the attention anew. */
  inspect(changes) {
    this.set(changes);
    this.tell("inspect");
  }

  select(exchange, changes) {
    const fresh = exchange === this.inspected ? {} : untested();
    this.inspect({ ...fresh, at: this.state.exchanges.indexOf(exchange), ...changes });
  }

  toggleHidden(fact, exchange = this.inspected) {
    const hidden = exchange === this.inspected ? this.state.hidden : [];
    const others = hidden.filter((id) => id !== fact);
    const next = others.length < hidden.length ? others : [...hidden, fact];
    this.select(exchange, { hidden: next, half: "inspect" });
  }

  /** Draw more of a hub's edges. Each time adds as many again. */
  expand(entity) {
    this.inspect({ expanded: [...this.state.expanded, entity].slice(-MAX_EXPANDED) });
  }

  ask(text) {
    const { exchanges } = this.state;
    this.warming.stop();
    exchanges.push({ text });
    this.set({ ...untested(), at: exchanges.length - 1 });
    const unanswered = exchanges.findIndex(({ answer, stale }) => !answer || stale);
    return this.answerFrom(unanswered);
  }

  /** Correct the linking. With no `start`, it goes back to the text. */
  startFrom(exchange, start) {
    exchange.start = start;
    const at = this.state.exchanges.indexOf(exchange);
    this.set(exchange === this.inspected ? {} : { ...untested(), at });
    return this.answerFrom(at);
  }

  setHops(hops) {
    this.set({ hops });
    return this.answerFrom(0);
  }

  async edited(exchange, edit) {
    for (const each of this.state.exchanges) each.before = each.answer?.reply.text;
    if (edit.changed) exchange.edits = [...(exchange.edits ?? []), edit];
    const at = this.state.exchanges.indexOf(exchange);
    const head = this.state.head === "all" ? null : this.state.head; // Or they cover the reply.
    this.set({ ...untested(), at, head, half: "chat" });
    await this.answerFrom(0, { compared: true });
    this.tell("edited", exchange);
  }

  async undo(exchange) {
    const { change } = exchange.edits.at(-1);
    // It may have been undone from another view or tab.
    if (!(await get(`/v1/changes/${change}`)).undone_by) await undo(change);
    exchange.edits.pop();
    await this.answerFrom(0);
    this.tell("edited", exchange);
  }

  async answerFrom(first, { compared = false } = {}) {
    this.#answering.abort();
    this.#answering = new AbortController();
    const { signal } = this.#answering;
    const { exchanges } = this.state;
    const waiting = exchanges.filter((each, index) => index >= first || each.stale);
    for (const exchange of waiting) {
      Object.assign(exchange, { stale: true, query: null, error: null });
      if (!compared) exchange.before = null;
      this.tell("exchange", exchange);
    }
    if (waiting.includes(this.inspected)) this.tell("inspect");
    for (const exchange of waiting) await this.#answer(exchange, signal);
  }

  close() {
    this.#closed = true;
    this.warming.stop();
    this.#answering.abort();
  }

  async #answer(exchange, signal) {
    await this.warming.done(exchange.text);
    if (signal.aborted) return;
    exchange.query = this.#query(exchange, this.state.exchanges.indexOf(exchange));
    if (exchange === this.inspected) {
      this.tell("inspect");
      await this.drawing;
    }
    const outcome = await post("/v1/respond", exchange.query, { signal }).then(
      (answer) => ({ answer, asked: exchange.query }),
      (error) => ({ answer: null, error }),
    );
    if (signal.aborted) return;
    Object.assign(exchange, outcome, { stale: false });
    this.tell("exchange", exchange);
  }

  #query(exchange, place) {
    const { exchanges, hops } = this.state;
    const earlier = exchanges.slice(0, place).filter(({ answer }) => answer);
    const turns = earlier.flatMap(({ text, answer }) => [
      { role: "user", text },
      { role: "assistant", text: answer.reply.text },
    ]);
    const dialogue = [...turns, { role: "user", text: exchange.text }].slice(-MAX_TURNS);
    return { dialogue, start: exchange.start, max_hops: hops };
  }
}
