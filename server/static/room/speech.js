/** Says a word aloud with the browser's own voice: as the question of a spelling test, or once it has ended. */

import { ask } from "../base/connection.js";
import { $, attempt } from "../base/dom.js";
import { isBeforeWord, wordId } from "../base/state.js";

/** @import { Player, State } from "../base/messages.js" */

// A little slower than talk, as in a dictation.
const RATE = 0.85;
const NO_QUESTION = { about: "", word: "", language: "" };
/** @type {{state: State, me: Player} | null} */
let shown = null;
/** @type {string[]} */
let voiceTags = [];
/** The word that is the question. It is kept, since iOS speaks only straight from a tap. */
let question = NO_QUESTION;

/** The tag of a voice for a language: of the player's own region, or else of its main one. @param {string} language */
export function voiceFor(language) {
  if (!voiceTags.length) listVoices();
  const [base] = language.split("-");
  const fitting = voiceTags.filter((tag) => tag.split("-")[0] === base);
  if (!base || !fitting.length) return null;
  const main = `${base}-${new Intl.Locale(base).maximize().region}`;
  return [language, ...navigator.languages, main].find((tag) => fitting.includes(tag)) ?? fitting[0];
}

/** The list is empty at first, and on Linux it may then have thousands of voices. */
function listVoices() {
  voiceTags = [...new Set((window.speechSynthesis?.getVoices() ?? []).map(({ lang }) => lang.replace("_", "-")))];
}

/** @param {string} word @param {string} language */
export function say(word, language) {
  const lang = voiceFor(language);
  if (!lang) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(word), { lang, rate: RATE }));
}

/** @param {State} state @param {Player} me */
export function drawSpeech(state, me) {
  shown = { state, me };
  const { round, language, phase } = state;
  const isQuestion = me.can.includes("pronounce") && phase === "guessing";
  const hasEnded = Boolean(round?.word) && !isBeforeWord(state);
  const hasVoice = Boolean(voiceFor(language));
  $("say").hidden = !hasVoice || !(isQuestion || hasEnded);
  $("say").classList.toggle("primary", isQuestion);
  $("no-voice").hidden = hasVoice || !isQuestion;
  const about = wordId(state);
  // A practice counts its words from 1 again.
  if (round?.outcome) question = NO_QUESTION;
  if (!isQuestion || !hasVoice || about === question.about) return;
  question = { about, word: "", language };
  attempt(sayQuestion());
}

async function sayQuestion() {
  const asked = question;
  if (!asked.word) Object.assign(asked, await ask("pronounce"));
  if (asked === question) say(asked.word, asked.language);
}

export function forgetQuestion() {
  shown = null;
  question = NO_QUESTION;
}

$("say").onclick = () => {
  const word = shown?.state.round?.word;
  if (shown && word) say(word, shown.state.language);
  else attempt(sayQuestion());
};
window.speechSynthesis?.addEventListener?.("voiceschanged", () => {
  listVoices();
  if (shown) drawSpeech(shown.state, shown.me);
});
