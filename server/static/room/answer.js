/** The field for the whole word, which takes the place of the keys. */

import { ask } from "../base/connection.js";
import { $, attempt, field, onSubmit } from "../base/dom.js";
import { hasSentence, t } from "../base/sentences.js";
import { ownBoard, wordId } from "../base/state.js";
import { guess } from "./keys.js";
import { closeSheet, refit } from "./layout.js";

/** @import { Player, State } from "../base/messages.js" */

// A Korean syllable is several keys.
const ONE_KEY = /^(?![\uac00-\ud7a3])\p{L}$/u;
// Longer than a slow typist hunts for a key.
const ABANDONED_MS = 8000;
let isOpen = false;
/** The word that the field was opened for, and the one that may be answered now, if any. */
let openedFor = "";
let inPlay = "";
/** @type {number | undefined} */
let round;
let risk = "";
let timer = 0;

export const isAnswering = () => isOpen;
export const hasKeys = () => $("room").classList.contains("keyed");
const isLate = () => isOpen && openedFor !== inPlay;

/** @param {State} state @param {Player} me */
export function drawAnswer(state, me) {
  const isGuesser = me.role === "player" && state.round?.setter !== me.id && !ownBoard(state)?.outcome;
  const isPlaying = me.can.includes("guess") || (state.phase === "guessing" && isGuesser);
  const wasLate = isLate();
  round = state.round?.number;
  inPlay = isPlaying ? wordId(state) : "";
  $("room").classList.toggle("keyed", isPlaying && !state.paused);
  // It is not disabled, because the field must open to catch what is typed, and to say why that is no use yet.
  $("show-solve").classList.toggle("unavailable", !me.can.includes("solve"));
  risk = riskOf(state, me);
  // A half-typed answer keeps its field when the word ends, so that the rest of it cannot become guesses.
  if (isLate() && !field("answer").value) isOpen = false;
  if (isLate() && !wasLate) closeWhenAbandoned();
  draw();
}

/** @param {State} state @param {Player} me */
function riskOf({ round, paused }, { can, why }) {
  if (can.includes("solve")) return round?.play === "race" ? t("solve.costs_life") : t("solve.puts_out");
  return why && hasSentence(why) ? t(why) : paused ? t("status.paused") : "";
}

function draw() {
  $("solve").hidden = !isOpen;
  $("keyboard").hidden = isOpen || !hasKeys();
  $("room").classList.toggle("answering", isOpen);
  $("solve-risk").textContent = isLate() ? t("status.over") : risk;
  $("solve-risk").className = isLate() || $("show-solve").classList.contains("unavailable") ? "barred" : "";
}

export function openAnswer() {
  if (openedFor !== inPlay) field("answer").value = "";
  openedFor = inPlay;
  isOpen = true;
  draw();
  closeSheet();
  $("answer").focus();
}

export function closeAnswer() {
  const hadFocus = $("solve").contains(document.activeElement);
  isOpen = false;
  draw();
  refit();
  if (hadFocus) $("status").focus();
}

function closeWhenAbandoned() {
  clearTimeout(timer);
  timer = setTimeout(() => isLate() && closeAnswer(), ABANDONED_MS);
}

/** An input method, as for Korean or Japanese, writes only into a field: so one letter typed there is a guess. */
async function send() {
  if (isLate()) return closeAnswer();
  const word = field("answer").value.trim();
  const isLetter = ONE_KEY.test(word);
  if (!(await (isLetter ? guess(word) : attempt(ask("solve", { word, round }))))) return;
  field("answer").value = "";
  if (!isLetter || isLate()) closeAnswer();
}

$("show-solve").onclick = openAnswer;
$("cancel-solve").onclick = closeAnswer;
$("answer").oninput = closeWhenAbandoned;
onSubmit("solve", send);
