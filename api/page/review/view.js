import { fill, h, isTyping } from "../shared/dom.js";
import { listen, refill } from "../shared/refresh.js";
import { remember } from "../shared/router.js";
import { empty, failure, loading } from "../shared/states.js";
import { toast, toastError } from "../shared/toast.js";
import { desk } from "./desk.js";
import { itemList, kindChooser } from "./listing.js";
import { propose } from "./proposing.js";
import { Queue } from "./queue.js";

const LEGEND = {
  "J K": "move",
  A: "accept",
  R: "reject",
  U: "undo",
  "1 2": "choose",
  W: "say why",
  O: "open in Explore",
  S: "show hidden text",
  P: "propose",
};
const MOVES = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

export function mount(root, params) {
  const queue = new Queue(params, show);
  const kinds = kindChooser(queue);
  const list = h("section.items", { "aria-label": "Queue" });
  const detail = h("section.detail", { "aria-label": "Current item" });
  const [body, told] = [h("div.work"), h("p.unseen", { role: "status" })];
  const undoButton = h("button", { onclick: undo }, "Undo verdict");
  const proposeButton = h("button", { onclick: fromText }, "Propose from text");
  const toolbar = h("div.row.toolbar", h("div.kinds", kinds), undoButton, proposeButton);
  let [open, busy] = [null, false];

  function show() {
    if (!root.isConnected) return;
    remember({ kind: queue.kind, after: queue.after, item: queue.wanted });
    kinds.update();
    undoButton.disabled = !queue.canUndo;
    if (!queue.current) {
      open = null;
      return refill(body, standIn(queue, fromText));
    }
    if (!list.isConnected) fill(body, list, detail);
    refill(list, itemList(queue));
    if (open?.item.id === queue.current.id) return;
    open = desk(queue.current, decide);
    refill(detail, open.element);
    list.querySelector('[aria-current="true"]').scrollIntoView({ block: "nearest" });
    told.textContent = list.querySelector('[aria-current="true"]').textContent;
  }

  /** One write at a time, so that a second key press decides nothing unseen. */
  async function alone(job) {
    if (busy) return;
    busy = true;
    await job().catch((error) => {
      toastError(error);
      queue.load();
    });
    busy = false;
  }

  function decide(verdict, request, words) {
    return alone(async () => {
      const { changed } = await queue.decide(verdict, request);
      const done = `${verdict === "accept" ? "Accepted" : "Rejected"}. ${words}`;
      toast(changed ? done : "That was decided already.", { undo: changed && undo });
    });
  }

  function undo() {
    return alone(async () => {
      if (!queue.canUndo) return toast("No verdict is left to undo here. History has the rest.");
      await queue.undo();
      toast("Undone.");
    });
  }

  async function fromText() {
    const first = await propose();
    if (!first) return;
    queue.wanted = first.id;
    queue.turn({ kind: "proposal" });
  }

  function keydown(event) {
    const key = event.key.toLowerCase();
    if (isTyping(event) && (event.target.type !== "radio" || !/^\w$/.test(event.key))) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = { u: undo, p: fromText, ...(open && itemKeys(queue, open, key)) }[key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key in MOVES) action();
  }

  fill(root, h("h1.unseen", "Review"), toolbar, body, legend(), told);
  queue.turn({ after: queue.after });
  return listen({ keydown, graphchange: () => queue.load() });
}

function itemKeys(queue, open, key) {
  if (key in MOVES) return { [key]: () => queue.move(MOVES[key]) };
  if (/^[1-9]$/.test(key)) return { [key]: () => open.choose(key - 1) };
  const [a, r] = ["accept", "reject"].map((verdict) => () => open.give(verdict));
  return { a, r, s: open.reveal, o: open.explore, w: open.explain };
}

function standIn(queue, fromText) {
  if (queue.error) return failure(queue.error, () => queue.turn({}));
  if (!queue.page || queue.page.next) {
    return loading("Reading the queue. After a load, the graph is analysed first…");
  }
  const advice = `${queue.kind ? "Choose another kind" : "Load more facts"}, or paste a text to read.`;
  return empty("Nothing to review", advice, h("button", { onclick: fromText }, "Paste a text"));
}

function legend() {
  const keys = (names) => names.split(" ").map((name) => h("kbd", name));
  const entries = Object.entries(LEGEND).map(([names, does]) => h("li", keys(names), does));
  return h("ul.row.plain.keys.muted.small", { "aria-label": "Keys" }, entries);
}
