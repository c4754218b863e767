/** Says a word aloud with the browser's own voice: as the question of a spelling test, or once it has ended. */

import { ask } from "../base/connection.js";
import { $, attempt } from "../base/dom.js";

/** @import { Player, State } from "../base/messages.js" */

// A little slower than talk, as in a dictation.
const RATE = 0.85;
/** @type {{state: State, me: Player} | null} */
let shown = null;
/** The word that is the question. It is kept, since iOS speaks only straight from a tap. */
let question = { about: "", word: "", language: "" };

/** The tag of a voice for a language, in the player's own region if there is one. @param {string} language */
export function voiceFor(language) {
  const tags = (window.speechSynthesis?.getVoices() ?? []).map(({ lang }) => lang.replace("_", "-"));
  const fitting = tags.filter((tag) => tag.split("-")[0] === language.split("-")[0]);
  return [language, ...navigator.languages].find((tag) => fitting.includes(tag)) ?? fitting[0];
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
  const hasEnded = Boolean(round?.word) && phase !== "lobby" && phase !== "choosing";
  const hasVoice = Boolean(voiceFor(language));
  $("say").hidden = !hasVoice || !(isQuestion || hasEnded);
  $("say").classList.toggle("primary", isQuestion);
  $("no-voice").hidden = hasVoice || !isQuestion;
  const about = `${state.room} ${round?.number}`;
  if (!isQuestion || !hasVoice || about === question.about) return;
  question = { about, word: "", language };
  attempt(sayQuestion());
}

async function sayQuestion() {
  const asked = question;
  if (!asked.word) Object.assign(asked, await ask("pronounce"));
  if (asked === question) say(asked.word, asked.language);
}

export function hush() {
  shown = null;
  question = { about: "", word: "", language: "" };
}

$("say").onclick = () => {
  const word = shown?.state.round?.word;
  if (shown && word) say(word, shown.state.language);
  else attempt(sayQuestion());
};
// The list of voices is empty at first.
window.speechSynthesis?.addEventListener?.("voiceschanged", () => shown && drawSpeech(shown.state, shown.me));
