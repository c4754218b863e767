/** The word, the lives and the picture. */

import { $, all, drawList, make, plural } from "./dom.js";
import { spokenWord } from "./wording.js";

/** @import { Round, State } from "./protocol.js" */

// The strokes of the gallows before the figure. With few lives they stand from the start.
const FRAME_STROKES = 5;

/** @param {State} state */
export function drawBoard({ round, settings, alphabet }) {
  if (!round) return;
  drawWord(round, alphabet);
  drawPicture(round, settings.picture === "snowman");
  $("lives").textContent = `${plural(round.lives_left, "life", "lives")} left`;
  const hearts = Array.from({ length: round.lives }, (_, index) => (index < round.lives_left ? "" : "spent"));
  drawList($("hearts"), hearts, (look) => make("i", look));
  drawList($("misses"), round.misses, (letter) => make("s", "", make("span", "unseen", "missed "), letter));
  $("hint").textContent = round.hint ? `Hint: ${round.hint}` : "";
}

/** @param {Round} round @param {string} alphabet */
function drawWord(round, alphabet) {
  const answer = [...(round.word ?? "")];
  /** @type {{text: string, look: string}[][]} */
  const words = [[]];
  round.cells.forEach((cell, index) => {
    const text = cell ?? answer[index] ?? "";
    const look = cell ? (/\p{L}/u.test(cell) ? "found" : "given") : text ? "missed" : "blank";
    if (cell === " ") words.push([]);
    else words.at(-1)?.push({ text, look });
  });
  const board = $("word");
  drawList(board, [...words.keys()], () => make("span", ""));
  words.forEach((tiles, index) => {
    drawList(board.children[index], tiles, ({ text, look }) => make("b", look, text));
  });
  // Tiles shrink so that the longest word fits a line, and a phrase about two on a phone.
  board.style.setProperty("--across", String(Math.max(round.cells.length / 2, ...words.map((tiles) => tiles.length))));
  board.style.setProperty("--length", String(round.cells.length));
  board.dir = $("keyboard").dir = /^[\u0590-\u08ff]/.test(alphabet) ? "rtl" : "ltr";
  board.setAttribute("aria-label", spokenWord(round));
}

/** @param {Round} round @param {boolean} isSnowman */
function drawPicture({ lives, lives_left, outcome }, isSnowman) {
  const harm = outcome === "lost" ? 1 : outcome === "won" ? 0 : (lives - lives_left) / lives;
  const strokes = all("#gallows > path");
  const standing = outcome === "won" ? FRAME_STROKES : Math.min(FRAME_STROKES, strokes.length - lives);
  const drawn = standing + Math.round((strokes.length - standing) * harm);
  const features = all("[data-melts]");
  for (const [index, stroke] of strokes.entries()) stroke.classList.toggle("gone", index >= drawn);
  for (const [index, part] of features.entries())
    part.classList.toggle("gone", index < Math.round(features.length * harm));
  $("picture").style.setProperty("--melt", String(harm));
  $("picture").setAttribute("class", `${isSnowman ? "snowman" : "gallows"} ${outcome ?? ""}`);
}
