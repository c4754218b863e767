/** Tells a sentence from a move. The focus is never taken from someone who types, and their words are never guesses. */

import { $ } from "./dom.js";

const PAUSE_MS = 1500;
const ENDS_A_SENTENCE = ["Enter", "Escape", "Tab"];
let lastKeyAt = -Infinity;
let inSentence = false;
/** @type {WeakSet<Event>} */
const text = new WeakSet();

/** @param {EventTarget | null} element */
const isField = (element) =>
  element instanceof HTMLElement && element.matches("textarea, select, input:not([type=checkbox])");
const isKeying = () => performance.now() - lastKeyAt < PAUSE_MS;

const isWriting = () => isField(document.activeElement) && !document.activeElement?.closest("[hidden]");

/** Whether a key belongs to a sentence, even one whose field went away while it was typed. @param {Event} press */
export const isText = (press) => text.has(press);

/** The only way in which the game, and not the player, moves the focus. @param {string} id */
export function offerFocus(id) {
  if (isWriting() || document.querySelector("dialog[open]") || (isField($(id)) && isKeying())) return;
  $(id).focus({ preventScroll: true });
}

addEventListener(
  "keydown",
  (press) => {
    inSentence = isField(press.target) || (inSentence && isKeying());
    if (inSentence) text.add(press);
    if (ENDS_A_SENTENCE.includes(press.key)) endSentence();
    else lastKeyAt = performance.now();
  },
  true,
);
addEventListener("pointerdown", endSentence, true);

/** What is typed from here on, until a pause, is no move. */
export function beginSentence() {
  inSentence = true;
}

function endSentence() {
  inSentence = false;
  lastKeyAt = -Infinity;
}
