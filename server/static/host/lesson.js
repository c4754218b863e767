/** The room that one owns: its report, the copy that this browser keeps of a lesson's, and ending the lesson. */

import { ask } from "../base/connection.js";
import { localDate } from "../base/dates.js";
import { attempt, dialog } from "../base/dom.js";
import { confirm } from "../base/question.js";
import { t } from "../base/sentences.js";
import { leave, seatedIdentity } from "../base/session.js";
import { isBetweenMatches } from "../base/state.js";
import { keepCopy, lessonList } from "./copies.js";
import { offerHomework } from "./homework.js";
import { loadReport, saveWorkbook, showReport } from "./report.js";

/**
 * @import { Player, Report, State } from "../base/messages.js"
 * @import { Source } from "./report.js"
 */

const CHANGES_THE_REPORT = ["round_ended", "renamed", "merged", "kicked", "readmitted"];

/** @type {State | null} */
let owned = null;
let isCopyKept = true;

/** @param {State | null} state null outside a room @param {Player} [me] @param {boolean} [isFirst] */
export function followLesson(state, me, isFirst) {
  const wasInMatch = owned && !isBetweenMatches(owned);
  owned = state?.owner === me?.id ? state : null;
  if (owned?.kind !== "lesson") return;
  // A workbook is slow to make, so the copy gets one only when a match ends.
  const hasEnded = wasInMatch && isBetweenMatches(owned);
  if (isFirst || hasEnded || owned.events.some(({ type }) => CHANGES_THE_REPORT.includes(type))) {
    attempt(loadReport(sourceOf(owned), isBetweenMatches(owned) && owned.round ? "xlsx" : "csv"), () => {});
  }
}

/** @param {State} state @param {Report} report */
function copyOf({ room, settings, own_words, language }, report) {
  // A pack's words keep the pack's letters when they become a list.
  const carried = own_words ? settings : { ...settings, language: language || "auto" };
  return { ...lessonList(room), date: localDate(), identity: seatedIdentity() ?? "", settings: carried, report };
}

/** @param {State} state @returns {Source} */
function sourceOf(state) {
  const isLesson = state.kind === "lesson";
  const replay = { label: t("report.play_missed"), act: playMissed };
  const homework = { label: t("homework.set"), act: setHomework };
  return {
    room: state.room,
    title: isLesson ? lessonList(state.room).title : "",
    loaded(report) {
      if (isLesson) isCopyKept = keepCopy(copyOf(state, report));
    },
    steps(report) {
      // In a match, a replay would throw away the words still to come, and homework would give them away.
      if (!owned || !isBetweenMatches(owned)) return [];
      return [...(report.missed.length ? [replay] : []), ...(isLesson && report.words.length ? [homework] : [])];
    },
  };
}

async function playMissed() {
  if (await attempt(ask("replay_missed"))) dialog("report").close();
}

export const showRoomReport = () => owned && attempt(showReport(sourceOf(owned)));

export function setHomework() {
  const state = owned;
  if (state) attempt(loadReport(sourceOf(state)).then((report) => offerHomework(copyOf(state, report))));
}

/** Saving comes back to the question, since the page cannot know whether a download was cancelled. */
export async function askToEndLesson() {
  const source = owned && sourceOf(owned);
  if (!source) return;
  const report = await loadReport(source).catch(() => null);
  const hasResults = Boolean(report?.words.length);
  const save = async () => (await attempt(saveWorkbook(source))) && askToEndLesson();
  // The last copy has the workbook, and any word that ended while the question was open.
  const close = () => attempt(loadReport(source, "xlsx").then(leave));
  confirm(t("leave.question"), hasResults && isCopyKept ? t("leave.lesson_kept") : t("leave.lesson"), [
    ...(hasResults ? [{ label: t("leave.save_report"), act: save, look: "primary" }] : []),
    { label: t("leave.close"), act: close },
  ]);
}

// The browser asks before the tab closes, if that would leave the teacher with no report.
addEventListener("beforeunload", (event) => {
  if (owned?.kind !== "lesson" || isCopyKept) return;
  event.preventDefault();
  // Chrome heeds preventDefault only since 119.
  event.returnValue = true;
});
