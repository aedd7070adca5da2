// The URL is #/view?name=value. A fragment is never sent, so a dialogue reaches no server log.
//
// A view is the folder of that name, with view.css and view.js. The module exports
// `mount(root, params)`, where `params` is a URLSearchParams. It may be async, and may return a
// function to call when the view is left.

import { url } from "./api.js";
import { fill, h } from "./dom.js";
import { failure } from "./states.js";

const HOME = "converse";
const tabs = new Map([...document.querySelectorAll("nav [data-view]")].map(byView));
const stylesheets = new Map();
let shown = { view: HOME };

/** The href of a view: link("explore", {entity: id}). */
export function link(view, params = {}) {
  return params instanceof URLSearchParams
    ? `#/${view}${params.size ? "?" : ""}${params}`
    : url(`#/${view}`, params);
}

/** Mount a view anew, as following a link does. */
export function go(view, params) {
  location.hash = link(view, params);
}

/** Put the shown view's state in the URL, without mounting it again. `push` makes Back undo it. */
export function remember(params, { push = false } = {}) {
  const href = link(shown.view, params);
  history[push && href !== location.hash ? "pushState" : "replaceState"](null, "", href);
  tabs.get(shown.view).href = href;
}

export function startRouter(main) {
  addEventListener("hashchange", () => show(main));
  show(main);
}

async function show(main) {
  const [, name, query] = location.hash.match(/^#\/(\w+)\??(.*)$/s) ?? [];
  const view = tabs.has(name) ? name : HOME;
  const params = new URLSearchParams(query);
  const root = h("div.view", { class: view });
  const mounting = { view };
  shown.leave?.();
  shown = mounting;
  markTab(view, params);
  try {
    const [module] = await Promise.all([import(`../${view}/view.js`), stylesheet(view)]);
    if (shown !== mounting) return;
    fill(main, root);
    const leave = await module.mount(root, params);
    if (typeof leave !== "function") return;
    if (shown === mounting) mounting.leave = leave;
    else leave();
  } catch (error) {
    const reload = () => location.reload();
    if (shown === mounting) fill(main, failure(error, reload));
  }
}

/** A tab leads back to its view as it was left. */
function markTab(view, params) {
  for (const tab of tabs.values()) tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
  tabs.get(view).href = link(view, params);
  document.title = `${tabs.get(view).textContent} · AttnIO`;
}

function stylesheet(view) {
  if (!stylesheets.has(view)) {
    const loaded = new Promise((done) => {
      const href = `/page/${view}/view.css`;
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    stylesheets.set(view, loaded);
  }
  return stylesheets.get(view);
}

function byView(tab) {
  return [tab.dataset.view, tab];
}
