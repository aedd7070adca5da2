// Elements are built, never parsed from text, so a name is always shown as text.

import { ICONS } from "./icons.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * h("button.primary", {onclick, disabled: false, "aria-label": "Send"}, "text", [children]).
 * The attributes may be left out. Null, undefined and false give no attribute and no child.
 */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** As `h`, for SVG. */
export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

/** Replace an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

export function icon(name) {
  const attributes = { viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg.icon", attributes, svg("path", { d: ICONS[name] }));
}

export function iconButton(name, label, onclick, attributes = {}) {
  const named = { type: "button", "aria-label": label, title: label, onclick, ...attributes };
  return h("button.quiet.square", named, icon(name));
}

/** True if a key press belongs to a field or to the browser, and so is no shortcut. */
export function isTyping(event) {
  const held = event.ctrlKey || event.metaKey || event.altKey;
  return held || Boolean(event.target.closest("input, textarea, select, dialog"));
}

let lastId = 0;

export function newId() {
  lastId += 1;
  return `id-${lastId}`;
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}

function set(element, name, value) {
  if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (!isGiven(value)) return;
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  // The content security policy allows styles by script, and no `style` attribute.
  else if (name === "style") setStyle(element, value);
  else element.setAttribute(name, value === true ? "" : value);
}

function setStyle(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value);
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}
