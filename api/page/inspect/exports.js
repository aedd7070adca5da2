import { h, icon, svg } from "../shared/dom.js";
import { saveJson, savePng, saveSvg } from "../shared/download.js";
import { toastError } from "../shared/toast.js";

const NAME = "attention";
const CAPTION = 36;
const MARGIN = 20;

export function exportButtons(panes) {
  const picture = (save) => async () => {
    const sheet = document.body.appendChild(sheetOf(panes())); // Only there has it styles.
    const saved = save(NAME, sheet);
    sheet.remove();
    await saved;
  };
  const data = async () => {
    const each = panes().map(({ query, explanation }) => ({
      query,
      ...explanation,
      svg: undefined,
    }));
    saveJson(NAME, each.length === 1 ? each[0] : each);
  };
  const button = (format, save) => {
    const named = { "aria-label": `Export as ${format}`, "data-key": format };
    return h(
      "button.quiet.small",
      { type: "button", onclick: () => save().catch(toastError), ...named },
      format,
    );
  };
  return h(
    "div.exports",
    icon("download"),
    button("SVG", picture(saveSvg)),
    button("PNG", picture(savePng)),
    button("JSON", data),
  );
}

/** Every picture that is shown, under its caption, two abreast. */
function sheetOf(panes) {
  const pictures = panes.flatMap((pane) => pane.pictures());
  const longest = (side) => Math.max(...pictures.map((each) => each.svg.viewBox.baseVal[side]));
  const [width, height] = [longest("width"), longest("height") + CAPTION];
  const placed = pictures.map((picture, index) => {
    const [x, y] = [(index % 2) * width, Math.floor(index / 2) * height];
    const copy = picture.svg.cloneNode(true);
    const box = picture.svg.viewBox.baseVal;
    const place = { x, y: y + CAPTION, width: box.width, height: box.height };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, value);
    const caption = svg("text.caption", { x: x + MARGIN, y: y + CAPTION - 8 }, picture.caption);
    return [caption, copy];
  });
  const size = [Math.min(pictures.length, 2) * width, Math.ceil(pictures.length / 2) * height];
  return svg("svg.export", { viewBox: `0 0 ${size.join(" ")}` }, placed);
}
