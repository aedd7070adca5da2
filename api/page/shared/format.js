const numbers = new Intl.NumberFormat("en");

/** count(1200, "fact") is "1,200 facts". */
export function count(number, one, several = `${one}s`) {
  return `${numbers.format(number)} ${number === 1 ? one : several}`;
}

/** As `attnio/drawing/labels.py` writes it, since the picture leaves room for just that. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}
