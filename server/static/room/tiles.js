/** The word as tiles, one for each cell, as large as the width allows. */

import { $, drawList, make } from "../base/dom.js";
import { phraseWidths } from "./geometry.js";
import { spokenWord } from "./wording.js";

/**
 * @import { Round } from "../base/messages.js"
 * @typedef {{text: string, look: string}} Tile
 */

const TILE_EM = 1.42;
const TEXT_EM = 1.15;
const SMALLEST_TILE_PX = 16;
const COMFORTABLE_TILE_PX = 40;
const ruler = /** @type {CanvasRenderingContext2D} */ (make("canvas", "").getContext("2d"));
ruler.font = `bold 100px ${getComputedStyle($("word")).fontFamily}`;
/** @type {Tile[][]} */
let words = [];

/** @param {Round} round @param {string} language @param {boolean} isWon */
export function drawWord(round, language, isWon) {
  words = [[]];
  round.cells.forEach((cell, index) => {
    const text = cell ?? round.answer?.[index] ?? "";
    const look = !text ? "blank" : !/\p{L}/u.test(text) ? "given" : cell || isWon ? "found" : "missed";
    if (cell === " ") words.push([]);
    else words.at(-1)?.push({ text, look });
  });
  $("word").dir = round.direction === "rtl" ? "rtl" : "ltr";
  $("word").setAttribute("aria-label", spokenWord(round, language));
  $("word").lang = language;
}

export function arrangeTiles() {
  const board = $("word");
  const width = board.clientWidth;
  if (!width) return;
  const lines = words.flatMap((tiles) => breakIntoLines(tiles, Math.floor(width / SMALLEST_TILE_PX)));
  drawList(
    board,
    lines.map(({ goesOn }) => goesOn),
    (goesOn) => make("span", goesOn ? "continued" : ""),
  );
  for (const [index, { tiles }] of lines.entries()) {
    drawList(board.children[index], tiles, ({ text, look }) => make("b", look, fittedFace(text)));
  }
  // A phrase takes one line if its tiles stay comfortable, and otherwise two if they stay readable.
  const { oneLine, twoLines } = phraseWidths(words.map((tiles) => tiles.length));
  const phrase = oneLine * COMFORTABLE_TILE_PX < width ? oneLine : Math.min(twoLines, width / SMALLEST_TILE_PX);
  const across = Math.max(phrase, ...lines.map(({ tiles, goesOn }) => tiles.length + Number(goesOn)));
  board.style.setProperty("--fit", `${width / across / TILE_EM}px`);
}

/** A word too long for a line is broken evenly, with a mark, so that it does not pass for two. @param {Tile[]} tiles @param {number} most */
function breakIntoLines(tiles, most) {
  const count = tiles.length <= most ? 1 : Math.ceil(tiles.length / Math.max(1, most - 1));
  const size = Math.ceil(tiles.length / count);
  return Array.from({ length: count }, (_, line) => ({
    tiles: tiles.slice(line * size, (line + 1) * size),
    goesOn: line < count - 1,
  }));
}

/** The face of a tile or a key. A wide one, as in Tamil, is made smaller. @param {string} text */
export function fittedFace(text) {
  const face = make("span", "", text);
  face.style.fontSize = `${Math.min(1, (100 * TEXT_EM) / ruler.measureText(text).width)}em`;
  return face;
}
