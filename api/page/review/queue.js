// The queue as the curator works it: a page of items, the current one, and verdicts to undo.

import { get, undo, write } from "../shared/api.js";
import { KINDS } from "./kinds.js";

const PAGE = 50;

export class Queue {
  page = null;
  error = null;
  #verdicts = [];
  #latest = null;

  /** `onchange` is called whenever there is something new to show. */
  constructor(params, onchange) {
    this.kind = Object.hasOwn(KINDS, params.get("kind")) ? params.get("kind") : "";
    this.after = params.get("after") ?? "";
    this.wanted = params.get("item");
    this.onchange = onchange;
  }

  get current() {
    return this.page?.items.find(({ id }) => id === this.wanted);
  }

  get canUndo() {
    return this.#verdicts.length > 0;
  }

  async load() {
    const call = {};
    this.#latest = call;
    const query = { kind: this.kind, after: this.after, limit: PAGE };
    const answer = await get("/v1/review", query).catch((error) => error);
    if (this.#latest !== call) return;
    const place = Math.max(0, this.page?.items.indexOf(this.current) ?? 0);
    [this.page, this.error] = answer instanceof Error ? [null, answer] : [answer, null];
    if (this.page && !answer.items.length && this.after) return this.turn({ after: "" });
    if (this.page && !this.current) this.#goTo(place);
    this.onchange();
  }

  turn({ kind = this.kind, after = "" }) {
    Object.assign(this, { kind, after, page: null, error: null });
    this.onchange();
    return this.load();
  }

  select(id) {
    this.wanted = id;
    this.onchange();
  }

  move(by) {
    const place = this.page.items.indexOf(this.current) + by;
    if (place === this.page.items.length && this.page.next) this.turn({ after: this.page.next });
    else this.#goTo(place);
    this.onchange();
  }

  /** The next item shows at once. The rest is read again, since a verdict may settle others. */
  async decide(verdict, body) {
    const [item, { kind, after }] = [this.current, this];
    const edited = await write("POST", `/v1/review/${item.id}/${verdict}`, { body });
    if (edited.changed)
      this.#verdicts.push({ change: edited.change, wanted: item.id, kind, after });
    const place = this.page?.items.findIndex(({ id }) => id === item.id) ?? -1;
    if (place >= 0) {
      this.page.items.splice(place, 1);
      this.page.counts[item.kind] -= 1;
      if (!this.current) this.#goTo(place);
    }
    this.onchange();
    return edited;
  }

  async undo() {
    const { change, ...place } = this.#verdicts.at(-1);
    await undo(change).catch((error) => {
      if (error.status === 409) this.#verdicts.pop(); // Or it would block the earlier ones.
      throw error;
    });
    this.#verdicts.pop();
    Object.assign(this, place);
    await this.load();
  }

  #goTo(place) {
    const { items } = this.page;
    this.wanted = items[Math.max(0, Math.min(place, items.length - 1))]?.id;
  }
}
