/** Guessing, solving and setting a word, by the keys on the screen or under the fingers. */

import { ask } from "../base/connection.js";
import { $, attempt, drawList, field, make, onSubmit } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { isAlone, ownBoard } from "../base/state.js";
import { isSettled } from "../base/taps.js";
import { isText } from "../base/typing.js";
import { fittedFace } from "./tiles.js";
import { capitalOf } from "./wording.js";

/** @import { Player, State } from "../base/protocol.js" */

const MANY_KEYS = 38;
// A Korean syllable is several keys.
const ONE_KEY = /^(?![\uac00-\ud7a3])\p{L}$/u;
/** @type {State} */
let shown;
let isHost = false;
let hasKeys = false;
let isSolving = false;
/** @type {Promise<boolean> | null} */
let lastGuess = null;

/** @param {State} state @param {Player} me */
export function drawKeyboard(state, me) {
  const { round } = state;
  const isNewWord = state.room !== shown?.room || round?.number !== shown.round?.number;
  const isGuesser = me.role === "player" && round?.setter !== me.id && !ownBoard(state)?.outcome;
  shown = state;
  isHost = state.host === me.id;
  hasKeys = me.can.includes("guess") || (state.phase === "guessing" && !state.paused && isGuesser);
  isSolving &&= me.can.includes("solve") && !isNewWord;
  if (isNewWord) field("answer").value = "";
  drawKeys(state, me.can.includes("guess"));
  // Not `disabled`: that would drop the focus, and a press could not say why nothing happens.
  $("show-solve").setAttribute("aria-disabled", String(!me.can.includes("solve")));
  $("solve-risk").textContent = round?.play === "race" ? t("solve.costs_life") : t("solve.puts_out");
  $("room").classList.toggle("keyed", hasKeys);
  drawSolving();
  if (!me.can.includes("set_word") && !state.paused) /** @type {HTMLFormElement} */ ($("set-word")).reset();
  drawMask();
}

/** The buttons last for the word, so that one under a finger is never swapped. @param {State} state @param {boolean} mayGuess */
function drawKeys({ alphabet, round, language }, mayGuess) {
  const letters = [...alphabet].map((letter) => ({ letter, face: capitalOf(letter, language) }));
  drawList($("keys"), letters, ({ letter, face }) =>
    make("button", { type: "button", lang: language, onclick: () => guess(letter) }, fittedFace(face)),
  );
  for (const [index, { letter, face }] of letters.entries()) {
    const key = $("keys").children[index];
    const result = round?.hits.includes(letter) ? "hit" : round?.misses.includes(letter) ? "miss" : "";
    key.className = result;
    key.setAttribute("aria-label", result ? t(`keys.${result}`, { letter: face }) : face);
    key.setAttribute("aria-disabled", String(!mayGuess || result !== ""));
  }
  const keyboard = $("keyboard");
  const places = letters.length + 2;
  keyboard.dir = /^[\u0590-\u08ff]/.test(alphabet) ? "rtl" : "ltr";
  keyboard.classList.toggle("waiting", !mayGuess);
  keyboard.classList.toggle("many", letters.length > MANY_KEYS);
  keyboard.style.setProperty("--narrow", String(Math.min(10, Math.max(7, Math.ceil(places / 5)))));
  keyboard.style.setProperty("--wide", String(Math.min(14, Math.max(10, Math.ceil(places / 3)))));
}

function drawSolving() {
  $("solve").hidden = !isSolving;
  $("keyboard").hidden = isSolving || !hasKeys;
}

function drawMask() {
  $("secret").classList.toggle("masked", !field("show-secret").checked);
}

/** A quick second letter waits for the answer to the first, which brings the number of its turn. @param {string} letter */
async function guess(letter) {
  const word = shown.round?.number;
  const send = async () =>
    hasKeys && word === shown.round?.number && attempt(ask("guess", { letter, turn: shown.turn?.number }));
  const mine = lastGuess ? lastGuess.then((wasPlayed) => wasPlayed && send()) : send();
  lastGuess = mine;
  const wasPlayed = await mine;
  if (lastGuess === mine) lastGuess = null;
  return wasPlayed;
}

/** @param {boolean} isOpen */
function toggleSolve(isOpen) {
  isSolving = isOpen && $("show-solve").getAttribute("aria-disabled") === "false";
  drawSolving();
  $(isSolving ? "answer" : "status").focus();
}

/** An input method, as for Korean or Japanese, writes only into a field: so one letter typed there is a guess. */
async function solve() {
  const word = field("answer").value.trim();
  const isLetter = ONE_KEY.test(word);
  if (!(await (isLetter ? guess(word) : attempt(ask("solve", { word, round: shown.round?.number }))))) return;
  field("answer").value = "";
  if (isSolving && !isLetter) toggleSolve(false);
}

/** What Enter does. It never votes for one of several, nor seats a host who watches on purpose. */
function pressTheObvious() {
  if (hasKeys) return toggleSolve(true);
  const offers = ["start", ...(isHost ? [] : ["sit"]), ...(isAlone(shown) ? ["yes"] : [])];
  offers.map($).find(isSettled)?.click();
}

/** Alt with a letter beyond ASCII is how a Mac types ł or ß. @param {KeyboardEvent} press */
const isShortcut = (press) =>
  !press.getModifierState("AltGraph") && (press.ctrlKey || press.metaKey || (press.altKey && press.key < "\x80"));

$("show-solve").onclick = () => toggleSolve(true);
$("cancel-solve").onclick = () => toggleSolve(false);
$("show-secret").onchange = drawMask;
onSubmit("solve", solve);
onSubmit("set-word", () => attempt(ask("set_word", { word: field("secret").value, hint: field("secret-hint").value })));

addEventListener("keydown", (press) => {
  if ($("room").hidden || document.querySelector("dialog[open]") || press.isComposing) return;
  if (press.key === "Escape") return toggleSolve(false);
  const target = /** @type {Element} */ (press.target);
  if (isText(press)) {
    // With its field gone, a space or an Enter would press whatever has the focus now.
    if (!target.closest("input, select") && press.key !== "Tab" && !isShortcut(press)) press.preventDefault();
    return;
  }
  if (isShortcut(press) || press.repeat || isSolving) return;
  if (/^\p{L}$/u.test(press.key) && hasKeys) {
    press.preventDefault();
    guess(press.key);
  } else if (press.key === "Enter" && !target.closest('button:not([aria-disabled="true"]), input')) {
    press.preventDefault();
    pressTheObvious();
  }
});
