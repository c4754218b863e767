/** The end of a challenge: every word spelled rightly, and how friends did. */

import { $, button, drawList, make } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { sendWordBack } from "../home/send.js";
import { say, voiceFor } from "./speech.js";

/** @import { Friend, PlayedWord, State } from "../base/messages.js" */

/** @type {State} */
let shown;

/** @param {State} state */
export function drawChallenge(state) {
  shown = state;
  const { challenge, settings, language } = state;
  const isDone = Boolean(challenge?.done);
  // A single sent word ends as any word does, with its picture, and needs no list.
  const hasList = isDone && !(challenge?.sender && challenge.words.length === 1);
  $("room").classList.toggle("closing", hasList);
  $("closing").hidden = !hasList && !(isDone && challenge?.friends.length);
  $("send-back").hidden = !isDone || !challenge?.sender || challenge.mine || Boolean(settings.lesson);
  // A single word that was missed is still on the screen, so there is little in it to practise.
  const isReplyNext = !$("send-back").hidden && (!hasList || Boolean($("start").hidden));
  $("send-back").classList.toggle("primary", isReplyNext);
  $("start").classList.toggle("primary", !isReplyNext);
  if (!challenge?.done) return;
  const canBeHeard = Boolean(voiceFor(language));
  const words = challenge.words.map((word) => ({ ...word, language, canBeHeard }));
  drawList($("closing-words"), hasList ? words : [], wordRow);
  drawList($("friend-rows"), challenge.friends, friendRow);
  $("friends").hidden = challenge.friends.length === 0;
}

/** @param {PlayedWord & {language: string, canBeHeard: boolean}} row */
function wordRow({ word, hint, found, misses, language, canBeHeard }) {
  const verdict = { role: "img", "aria-label": found ? t("status.won") : t("status.lost") };
  const hear = { className: "small", "aria-label": t("speech.hear", { word }) };
  return make(
    "tr",
    found ? "found" : "missed",
    make("td", "", make("b", verdict, found ? "✓" : "✗")),
    make("td", "subject", make("bdi", { lang: language }, word), make("small", { dir: "auto" }, hint)),
    make("td", "muted", t("stats.misses", { count: misses })),
    make("td", "", canBeHeard ? button(hear, () => say(word, language), "▶\ufe0e") : ""),
  );
}

/** @param {Friend} friend */
function friendRow({ name, words, found, misses, finished }) {
  return make(
    "tr",
    "",
    make("td", "subject", make("bdi", "", name), finished ? "" : make("small", "", t("run.unfinished"))),
    make("td", "", t("report.share", { part: found, whole: words })),
    make("td", "muted", t("stats.misses", { count: misses })),
  );
}

$("send-back").onclick = () => sendWordBack(shown.challenge?.sender ?? "");
// The list of voices is empty at first.
window.speechSynthesis?.addEventListener?.("voiceschanged", () => shown && drawChallenge(shown));
