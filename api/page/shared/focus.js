import { fill } from "./dom.js";

/** As `fill`, but the focus stays on the control with the same `data-key`, or near by. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused || document.activeElement === focused) return element;
  const { key } = focused.dataset;
  const twins = key ? [...element.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)] : [];
  const twin = focused.isConnected ? focused : twins.find((each) => each.checkVisibility());
  if (!twin) element.tabIndex = -1;
  (twin ?? element).focus({ preventScroll: true });
  return element;
}
