/** Guessing and solving, by the keys on the screen or under the fingers. */

import { ask } from "./connection.js";
import { $, all, attempt, drawList, field, make, onSubmit } from "./dom.js";
import { isAlone } from "./wording.js";

/** @import { Player, State } from "./protocol.js" */

/** @type {State} */
let shown;
/** @type {Promise<boolean> | null} */
let lastGuess = null;

/** @param {State} state @param {Player} me */
export function drawKeyboard(state, me) {
  shown = state;
  const { round } = state;
  const keys = [...state.alphabet].map((letter) => ({
    letter,
    result: round?.hits.includes(letter) ? "hit" : round?.misses.includes(letter) ? "miss" : "",
  }));
  drawList($("keys"), keys, ({ letter, result }) => {
    const ariaLabel = `${letter.toUpperCase()}${result && `, ${result}`}`;
    return make("button", { type: "button", className: result, ariaLabel, onclick: () => guess(letter) }, letter);
  });
  // Not `disabled`: that would drop the focus at every turn, and a press could not say why it is no guess.
  for (const key of all("#keys button")) key.ariaDisabled = String(!me.can.includes("guess") || key.className !== "");
  $("keyboard").classList.toggle("waiting", !me.can.includes("guess"));
  $("keyboard").hidden = state.phase !== "guessing" || state.paused || me.role === "watcher" || round?.setter === me.id;
  field("show-solve").disabled = !me.can.includes("solve");
  if (!me.can.includes("solve")) $("solve").hidden = true;
}

/** A quick second letter waits for the answer to the first, which brings the number of its turn. @param {string} letter */
async function guess(letter) {
  const send = () => attempt(ask("guess", { letter, turn: shown.turn?.number }));
  const mine = lastGuess ? lastGuess.then((wasPlayed) => wasPlayed && send()) : send();
  lastGuess = mine;
  await mine;
  if (lastGuess === mine) lastGuess = null;
}

/** @param {boolean} isOpen */
function toggleSolve(isOpen) {
  $("solve").hidden = !isOpen;
  field("answer").value = "";
  $(isOpen ? "answer" : "status").focus();
}

$("show-solve").onclick = () => toggleSolve(true);
$("cancel-solve").onclick = () => toggleSolve(false);
onSubmit("solve", () => attempt(ask("solve", { word: field("answer").value, round: shown.round?.number })));

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if ($("room").hidden || document.querySelector("dialog[open]") || isShortcut || event.repeat) return;
  if (event.key === "Escape" && !$("solve").hidden) toggleSolve(false);
  if (target.closest("input") || !$("solve").hidden) return;
  if (/^\p{L}$/u.test(event.key) && !$("keyboard").hidden) {
    event.preventDefault();
    guess(event.key);
  } else if (event.key === "Enter" && !target.closest('button:not([aria-disabled="true"])')) {
    event.preventDefault();
    // With others in the room, the Enter after a late answer must not become a vote.
    const offers = ["start", "show-solve", "sit", ...(isAlone(shown) ? ["yes"] : [])].map($);
    offers.find((button) => button.offsetParent && getComputedStyle(button).visibility === "visible")?.click();
  }
});
