import { h, svg } from "./dom.js";

const PNG_SCALE = 2;
const MAX_PNG_SIDE = 8192;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor", "paint-order"];
const INHERITED = [...PAINT, ...TYPE, "stroke-dasharray"];

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveJson(name, data) {
  save(`${name}.json`, new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
}

/** Save an <svg> of the page as it looks now. */
export function saveSvg(name, picture) {
  save(`${name}.svg`, asFile(picture));
}

export async function savePng(name, picture) {
  const image = h("img", { src: URL.createObjectURL(asFile(picture)) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  save(`${name}.png`, await canvas.convertToBlob());
}

/** A copy that needs no stylesheet: what the page's CSS says becomes attributes. */
export function standalone(picture) {
  const copy = picture.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [index, element] of [picture, ...picture.querySelectorAll("*")].entries()) {
    carry(element, copies[index], index > 0 && element.parentElement);
  }
  const { x, y, width, height } = picture.viewBox.baseVal;
  const fill = getComputedStyle(document.querySelector(".top")).backgroundColor;
  copy.prepend(svg("rect", { x, y, width, height, fill, stroke: "none" }));
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  return copy;
}

/** Only what differs from the parent is written, which keeps the file small. */
function carry(element, copy, parent) {
  const [style, outer] = [getComputedStyle(element), parent && getComputedStyle(parent)];
  for (const name of [...INHERITED, "style", "tabindex"]) copy.removeAttribute(name);
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (!outer || value !== outer.getPropertyValue(name)) copy.setAttribute(name, value);
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
  if (style.display === "none") copy.setAttribute("display", "none");
}

function asFile(picture) {
  const text = new XMLSerializer().serializeToString(standalone(picture));
  return new Blob([text], { type: "image/svg+xml" });
}
