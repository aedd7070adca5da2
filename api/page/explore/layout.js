// A tidy tree that grows sideways. Each subtree has rows of its own, so no two labels overlap.

const ROW = 27;
const GROUP_GAP = 7;
const GAP = 32;
const FONTS = { entity: "500 13px", more: "500 12px", relation: "400 11px" };
const PADDING = { entity: 20, more: 16, relation: 20 };
const WIDEST = { entity: 190, more: 190, relation: 140 };
export const HEIGHT = 22;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const graphemes = new Intl.Segmenter();

/** Give each node its `label`, `width`, `side` (1 is right) and centre `x` and `y`. */
export function layOut(root, { twoSided }) {
  const family = getComputedStyle(document.body).fontFamily;
  measure(root, family);
  Object.assign(root, { x: 0, y: 0, side: 1 });
  const split = twoSided ? half(root.children) : root.children.length;
  placeSide(root, root.children.slice(0, split), 1);
  placeSide(root, root.children.slice(split), -1);
  if (root.sink) placeSink(root, family);
}

/** By the rows that they start with, so that expanding moves nothing to the other side. */
function half(branches) {
  const rows = branches.map((branch) => branch.rows ?? 1);
  let excess = rows.reduce((sum, each) => sum + each, 0);
  let split = 0;
  for (; split < rows.length && excess >= rows[split]; split += 1) excess -= 2 * rows[split];
  return split;
}

function placeSide(root, branches, side) {
  if (!branches.length) return;
  const cursor = { y: 0 };
  place(root, branches, side, cursor);
  const middle = (branches[0].y + branches.at(-1).y) / 2;
  for (const branch of branches) shift(branch, -middle);
}

/** An entity's relations share one column, and their entities the next. */
function place(entity, branches, side, cursor) {
  const inner = entity.x + side * (entity.width / 2 + GAP * (entity.fact ? 1 : 1.5));
  const widths = branches.filter((each) => each.children.length).map((each) => each.width);
  const outer = inner + side * (Math.max(0, ...widths) + GAP);
  for (const branch of branches) {
    Object.assign(branch, { side, x: inner + (side * branch.width) / 2 });
    for (const child of branch.children) {
      Object.assign(child, { side, x: outer + (side * child.width) / 2 });
      place(child, child.children, side, cursor);
      settle(child, cursor);
    }
    settle(branch, cursor);
    cursor.y += GROUP_GAP;
  }
}

function settle(node, cursor) {
  const { children } = node;
  node.y = children.length ? (children[0].y + children.at(-1).y) / 2 : cursor.y;
  if (!children.length) cursor.y += ROW;
}

function shift(node, by) {
  node.y += by;
  for (const child of node.children) shift(child, by);
}

/** Paths between two entities all end at one node, past the furthest of them. */
function placeSink(root, family) {
  const reach = (node) => Math.max(node.x + node.width / 2, ...node.children.map(reach));
  measure(root.sink, family);
  const bend = reach(root);
  Object.assign(root.sink, { x: bend + 2 * GAP + root.sink.width / 2, y: 0, side: 1, bend });
}

function measure(node, family) {
  ruler.font = `${FONTS[node.kind]} ${family}`;
  node.label = clipped(node.text.replace(/\s+/g, " "), WIDEST[node.kind]);
  node.width = Math.ceil(ruler.measureText(node.label).width) + PADDING[node.kind];
  for (const child of node.children) measure(child, family);
}

function clipped(text, widest) {
  if (ruler.measureText(text).width <= widest) return text;
  let kept = "";
  for (const { segment } of graphemes.segment(text)) {
    if (ruler.measureText(`${kept}${segment}…`).width > widest) break;
    kept += segment;
  }
  return `${kept.trimEnd()}…`;
}
