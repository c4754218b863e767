/** Homework is a challenge whose pupils do not see each other. */

import { attempt } from "../base/dom.js";
import { writeEntry } from "../base/entries.js";
import { confirm } from "../base/question.js";
import { t } from "../base/sentences.js";
import { sendChallenge } from "../home/share.js";

/**
 * @import { ReportCopy } from "../base/memory.js"
 * @import { Report, Settings } from "../base/messages.js"
 */

/** Those that count in a challenge. */
export const HOMEWORK_SETTINGS = ["lives", "hints", "hint_at", "picture", "order", "language", "strict", "speak"];

/** By the row of the form under which each stands. @param {unknown} isSpoken @returns {Record<string, string>} */
export const homeworkWarnings = (isSpoken) => ({
  days: t("homework.other_name"),
  speak: isSpoken ? t("homework.spoken") : "",
});

/** @param {Settings} settings @returns {Settings} */
export function asHomework(settings) {
  const counting = Object.entries(settings).filter(([name]) => HOMEWORK_SETTINGS.includes(name));
  return { ...Object.fromEntries(counting), lesson: true };
}

/** Each once, in the order of play. @param {Report} report */
function playedWords({ words }) {
  const inOrder = [...words].sort((one, other) => one.round - other.round);
  return [...new Set(inOrder.map(writeEntry))];
}

/** With a pack, or a list that was sent from elsewhere, the whole list is what was played. @param {ReportCopy} lesson */
export function offerHomework({ identity, title, words: listed, settings, report }) {
  /** @param {string} key @param {string[]} words */
  const answer = (key, words) => {
    const homework = { words, title, settings: asHomework(settings) };
    const act = () => attempt(sendChallenge(identity, homework, Object.values(homeworkWarnings(settings.speak))));
    return words.length ? [{ label: t(key, { total: words.length }), act, look: "primary" }] : [];
  };
  confirm(t("homework.set"), t("homework.means"), [
    ...answer("homework.whole_list", listed.length ? listed : playedWords(report)),
    ...answer("homework.missed_words", report.missed),
  ]);
}
