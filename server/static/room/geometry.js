/** The sums behind the room's layout. Sizes are in CSS pixels. */

/** @typedef {{width: number, height: number}} Size */

const CHIP_WIDTH = 96;
const ROW_HEIGHT = 22;
// Fingers hit a key that is a little taller than wide more easily than the reverse.
const KEY_ASPECT = 1.1;

/** A window is cramped when an on-screen keyboard has taken most of it. @param {Size} size */
export function shapeOf({ width, height }) {
  const shape = height <= 480 && width >= 480 ? "sideways" : width >= 832 ? "wide" : "upright";
  return { shape, isShort: height < 580, isCramped: height < (shape === "sideways" ? 250 : 400) };
}

/** How many boards' rows, or players' chips, a phone has room for above the word. @param {Size} size @param {boolean} hasKeys */
export function stripLength(size, hasKeys) {
  const { shape, isCramped } = shapeOf(size);
  const isSideways = shape === "sideways";
  const spare = isSideways ? 0 : size.height - (hasKeys ? 540 : 470);
  return {
    rows: isCramped ? 1 : Math.min(8, 2 + Math.max(0, Math.floor(spare / 2 / ROW_HEIGHT))),
    chips: Math.max(2, Math.floor((isSideways ? size.width / 2 : size.width) / CHIP_WIDTH)),
  };
}

/** How many tiles wide a phrase is on one line, and at its best break on two. @param {number[]} words their lengths */
export function phraseWidths(words) {
  const widthOf = (/** @type {number[]} */ line) => line.reduce((sum, word) => sum + word, line.length - 1);
  const breaks = words.map((_, at) => Math.max(widthOf(words.slice(0, at)), widthOf(words.slice(at))));
  return { oneLine: widthOf(words), twoLines: Math.min(...breaks) };
}

/** The grid that gives this many keys the largest size in a box. @param {number} count @param {Size} box */
export function keyGrid(count, { width, height }) {
  const grids = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    return { columns, side: Math.min((width / columns) * KEY_ASPECT, height / Math.ceil(count / columns)) };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}
