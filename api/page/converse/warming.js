// Most of a first answer's time goes on reading a hub from the store. The server keeps what it has
// read, so ranking a draft lets it do that while the question is still being typed.

import { post } from "../shared/api.js";

const PAUSE_MS = 250;
const WORD_END = /[\s\p{P}]$/u;

export class Warming {
  #draft = "";
  #sent = "";
  #running = null;
  #timer = 0;

  /** `queryFor(text)` gives the request that sending that text would make. */
  constructor(queryFor) {
    this.queryFor = queryFor;
  }

  typed(text) {
    clearTimeout(this.#timer);
    this.#draft = text.trim();
    this.#timer = setTimeout(() => this.#send(), WORD_END.test(text) ? 0 : PAUSE_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#draft = "";
  }

  /** Resolves when nothing is reading for this very text, which would then be read twice. */
  async done(text) {
    if (text === this.#sent) await this.#running;
  }

  async #send() {
    if (this.#running || !this.#draft || this.#draft === this.#sent) return;
    this.#sent = this.#draft;
    // The question itself will report whatever is wrong.
    this.#running = post("/v1/paths", { ...this.queryFor(this.#sent), k: 1 }).catch(() => null);
    await this.#running;
    this.#running = null;
    this.typed(this.#draft);
  }
}
