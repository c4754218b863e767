/** What the keys of a real keyboard do in a room. */

import { $, toast } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { isAlone } from "../base/state.js";
import { isSettled } from "../base/taps.js";
import { beginSentence, isText } from "../base/typing.js";
import { closeAnswer, hasKeys, isAnswering, openAnswer } from "./answer.js";
import { guess } from "./keys.js";
import { closeSheet } from "./layout.js";

/** @import { Player, State } from "../base/messages.js" */

const LETTER = /^\p{L}$/u;
const ONE_GO_MS = 1500;
let mayGuess = false;
/** The buttons that Enter may press. @type {string[]} */
let enterPresses = [];
let stray = { key: "", at: -Infinity };

/** Enter never votes for one of several, nor seats a host who watches on purpose. @param {State} state @param {Player} me */
export function followKeyboard(state, me) {
  mayGuess = me.can.includes("guess");
  enterPresses = ["start", ...(state.host === me.id ? [] : ["sit"]), ...(isAlone(state) ? ["yes"] : [])];
}

/** Alt with a letter beyond ASCII is how a Mac types ł or ß. @param {KeyboardEvent} press */
const isShortcut = (press) =>
  !press.getModifierState("AltGraph") && (press.ctrlKey || press.metaKey || (press.altKey && press.key < "\x80"));

/** Two different letters out of turn are a word being typed, and the rest of it must not be played. @param {string} key */
function typeLetter(key) {
  const isSecond = key !== stray.key && performance.now() - stray.at < ONE_GO_MS;
  if (!mayGuess && isSecond) return beginSentence();
  if (!mayGuess) stray = { key, at: performance.now() };
  if (hasKeys()) guess(key);
}

// A click must not leave the focus on these, or the Enter that begins an answer would press them again.
for (const id of ["bar", "say"]) $(id).onmousedown = (press) => press.preventDefault();

addEventListener("keydown", (press) => {
  if ($("room").hidden || document.querySelector("dialog[open]") || press.isComposing) return;
  if (press.key === "Escape") {
    closeAnswer();
    closeSheet();
    return $("status").focus();
  }
  const target = /** @type {Element} */ (press.target);
  if (isText(press)) {
    if (target.closest("input, select") || press.key === "Tab" || isShortcut(press)) return;
    // With no field, a space or an Enter would press whatever has the focus.
    press.preventDefault();
    if (mayGuess && LETTER.test(press.key)) toast(t("keys.not_guesses"));
    return;
  }
  if (isShortcut(press) || press.repeat || isAnswering()) return;
  if (LETTER.test(press.key)) {
    if (hasKeys()) press.preventDefault();
    typeLetter(press.key);
  } else if (press.key === "Enter" && !target.closest('button:not([aria-disabled="true"]), input')) {
    press.preventDefault();
    if (hasKeys()) openAnswer();
    else enterPresses.map($).find(isSettled)?.click();
  }
});
