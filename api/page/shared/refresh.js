import { fill } from "./dom.js";
import { failure, loading } from "./states.js";

const latest = new WeakMap();

/** As `load`, but what `element` shows stays until its replacement is ready. */
export async function refresh(element, render) {
  const call = {};
  latest.set(element, call);
  if (!element.firstChild) fill(element, loading());
  element.ariaBusy = "true";
  const content = await render().catch((error) => failure(error, () => refresh(element, render)));
  if (latest.get(element) !== call) return;
  element.ariaBusy = null;
  refill(element, content);
}

/** As `fill`, but the focus goes to the new element with the same `data-key`, or stays near. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused || document.activeElement === focused) return;
  const key = focused.dataset.key;
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  if (!twin) element.tabIndex = -1;
  (twin || element).focus({ preventScroll: true });
}

/** Listen on the window. The result stops it, so a view can return that from `mount`. */
export function listen(listeners) {
  const stop = new AbortController();
  for (const [name, listener] of Object.entries(listeners)) {
    addEventListener(name, listener, { signal: stop.signal });
  }
  return () => stop.abort();
}
