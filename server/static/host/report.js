/** The owner's report: which words were hard, and how each player did. */

import { ask } from "../base/connection.js";
import { $, attempt, dialog, make } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { localDate } from "../base/session.js";
import { isBetweenMatches } from "../base/state.js";
import { serverInfo } from "../home/packs.js";
import { startAfresh } from "./setup.js";

/** @import { Report, ReportPlayer, ReportWord, State } from "../base/protocol.js" */

// Without it, Excel loses the accents.
const BYTE_ORDER_MARK = "\ufeff";
const DOWNLOAD_MS = 60_000;

/** @type {State | null} */
let owned = null;
let hasNews = false;

/** @param {State | null} state null outside a room @param {string} [me] @param {boolean} [isFirst] */
export function followReport(state, me, isFirst) {
  owned = state && state.owner === me ? state : null;
  const mayHaveMissedAWord =
    isFirst && (owned?.podium.length || owned?.round?.word || Number(owned?.round?.number) > 1);
  if (!owned) hasNews = false;
  else if (mayHaveMissedAWord || owned.events.some(({ type }) => type === "round_ended")) hasNews = true;
}

export const isReportUnsaved = () => hasNews && Boolean(owned?.settings.lesson);

export async function showReport() {
  const report = await ask("report");
  $("report-words").replaceChildren(...report.words.map(wordRow));
  $("report-players").replaceChildren(...report.players.map(playerRow));
  $("report-tables").hidden = $("save-report").hidden = report.words.length === 0;
  $("no-report").hidden = report.words.length > 0;
  // In a match, one tap would throw away the words still to come.
  $("play-missed").hidden = report.missed.length === 0 || !owned || !isBetweenMatches(owned);
  $("play-missed").onclick = () => attempt(playMissed(report));
  dialog("report").showModal();
}

export async function saveReport() {
  const { csv } = await ask("report");
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv;charset=utf-8" }));
  make("a", { href, download: `hangman-${localDate()}-${owned?.room}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  hasNews = false;
}

/** @param {Report} report */
async function playMissed({ missed }) {
  const rounds = Math.min(missed.length, Number((await serverInfo()).lesson.rounds));
  await ask("configure", { words: missed, settings: { rounds, length: 0, difficulty: "any" } });
  await startAfresh(owned);
  dialog("report").close();
}

/** @param {ReportWord} row */
function wordRow({ word, hint, found, players, misses }) {
  return row("", word, [hint], [t("report.share", { part: found, whole: players }), String(misses)]);
}

/** @param {ReportPlayer} player */
function playerRow({ name, words, found, misses, wrong_answers, took_part }) {
  const notes = took_part ? wrong_answers.map((wrong) => t("report.wrote", wrong)) : [t("report.never_guessed")];
  return row(took_part ? "" : "absent", name, notes, [
    t("report.share", { part: found, whole: words }),
    String(misses),
  ]);
}

/** @param {string} kind @param {string} title @param {string[]} notes @param {string[]} figures */
function row(kind, title, notes, figures) {
  const subject = make("td", "subject", make("bdi", "", title), ...notes.map((note) => make("small", "", note)));
  return make("tr", kind, subject, ...figures.map((figure) => make("td", "", figure)));
}

$("save-report").onclick = () => attempt(saveReport());
// The browser asks whether to leave if this returns anything.
window.onbeforeunload = () => isReportUnsaved() || undefined;
