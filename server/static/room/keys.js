/** The keys on the screen, and the guesses that are on their way. */

import { ask } from "../base/connection.js";
import { $, button, drawList, toast } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { wordId } from "../base/state.js";
import { keyGrid } from "./geometry.js";
import { guessQueue } from "./guesses.js";
import { fittedFace } from "./tiles.js";
import { capitalOf } from "./wording.js";

/** @import { Player, State } from "../base/messages.js" */

const MANY_KEYS = 38;
// The Solve button is as wide as two keys.
const SOLVE_PLACES = 2;
/** @type {State} */
let shown;
let isMyTurn = false;

const queue = guessQueue({
  send: (letter) => ask("guess", { letter, turn: shown.turn?.number }),
  word: () => `${wordId(shown)} ${shown.phase}`,
  refused: toast,
  changed: markKeys,
});

/** @param {string} letter @returns {Promise<boolean>} whether it was played */
export const guess = (letter) => queue.add(letter, isMyTurn);

/** The buttons last for the word, so that one under a finger is never swapped. @param {State} state @param {Player} me */
export function drawKeys(state, me) {
  const { alphabet, language } = state;
  shown = state;
  isMyTurn = me.can.includes("guess");
  const letters = [...alphabet].map((letter) => ({ letter, face: capitalOf(letter, language) }));
  drawList($("keys"), letters, ({ letter, face }) => button({ lang: language }, () => guess(letter), fittedFace(face)));
  $("keyboard").dir = /^[\u0590-\u08ff]/.test(alphabet) ? "rtl" : "ltr";
  $("keyboard").classList.toggle("waiting", !isMyTurn);
  $("keyboard").classList.toggle("many", letters.length > MANY_KEYS);
  markKeys();
}

function markKeys() {
  const { alphabet, round, language } = shown;
  for (const [index, letter] of [...alphabet].entries()) {
    const key = $("keys").children[index];
    const face = capitalOf(letter, language);
    const result = round?.hits.includes(letter) ? "hit" : round?.misses.includes(letter) ? "miss" : "";
    key.className = result || (queue.has(letter) ? "pressed" : "");
    key.setAttribute("aria-label", result ? t(`keys.${result}`, { letter: face }) : face);
    key.setAttribute("aria-disabled", String(!isMyTurn || result !== ""));
  }
}

export function arrangeKeys() {
  const { clientWidth: width, clientHeight: height, style } = $("keyboard");
  if (!width) return;
  const { columns, side } = keyGrid($("keys").children.length + SOLVE_PLACES, { width, height });
  style.setProperty("--columns", String(columns));
  style.setProperty("--side", `${side}px`);
}
