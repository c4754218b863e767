/** A report on screen and as a file: that of the room, of a challenge, or a copy from an earlier day. */

import { ask } from "../base/connection.js";
import { localDate, timeOf } from "../base/dates.js";
import { $, attempt, button, make, openDialog } from "../base/dom.js";
import { download } from "../base/download.js";
import { locale } from "../base/locale.js";
import { t } from "../base/sentences.js";
import { isDeclined, managePerson, mergeOffer } from "./person.js";

/**
 * @import { Report, ReportPlayer, ReportWord } from "../base/messages.js"
 * @import { Answer } from "../base/question.js"
 * @import { About } from "./person.js"
 * @typedef {object} Source
 * @property {string} room
 * @property {string} title
 * @property {(report: Report) => Answer[]} steps what can be done next
 * @property {About} [about] names a challenge in each command
 * @property {Report} [copy] stands in for the server, and cannot be changed
 * @property {string} [date] of a copy
 * @property {(report: Report) => void} [loaded]
 */

// Without it, Excel loses the accents.
const BYTE_ORDER_MARK = "\ufeff";
const WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** @param {Source} source @param {"csv" | "xlsx"} format */
export async function loadReport({ copy, about, title, loaded }, format = "csv") {
  const report = copy ?? (await ask("report", { ...about, format, locale, title, date: localDate() }));
  loaded?.(report);
  return report;
}

/** @param {Source} source */
export async function showReport(source) {
  await draw(source);
  openDialog("report");
}

/** @param {Source} source */
async function draw(source) {
  const report = await loadReport(source);
  const { about, copy } = source;
  const changed = () => attempt(draw(source));
  /** @param {ReportPlayer} player */
  const manage = (player) => managePerson({ person: player, others: report.players, about, changed });
  const readmit = { label: t("host.readmit"), act: async () => (await attempt(ask("readmit", about))) && changed() };
  const steps = [...(report.removed && !copy ? [readmit] : []), ...source.steps(report)];
  const offers = copy ? [] : (report.merge_offers ?? []).filter((offer) => !isDeclined(offer, about));
  const isEmpty = report.players.length === 0;
  // Whoever sent a challenge first wants to know who has played it.
  $("report-tables").prepend($(about ? "report-players" : "report-words"));
  $("report-name").textContent = source.title;
  $("report-offers").replaceChildren(...offers.map((offer) => mergeOffer(offer, about, changed)));
  $("report-steps").replaceChildren(...steps.map(stepButton));
  fill("report-words", report.words.map(wordRows));
  fill(
    "report-players",
    report.players.map((player) => playerRows(player, copy ? null : () => manage(player))),
  );
  $("no-report").textContent = !isEmpty ? "" : about ? t("challenge.nobody_yet") : t("report.empty");
  $("report-help").hidden = isEmpty || Boolean(copy);
  $("report-tables").hidden = $("save-csv").hidden = isEmpty;
  $("save-workbook").hidden = isEmpty || Boolean(copy && !copy.xlsx);
  $("save-workbook").onclick = () => attempt(saveWorkbook(source));
  $("save-csv").onclick = () => attempt(saveCsv(source));
}

/** @param {Source} source @param {string} suffix */
function fileName({ title, room, date = localDate() }, suffix) {
  return `hangman-${date}-${title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? room}.${suffix}`;
}

/** @param {Source} source */
export async function saveWorkbook(source) {
  const { xlsx } = await loadReport(source, "xlsx");
  const bytes = Uint8Array.from(atob(xlsx ?? ""), (byte) => byte.charCodeAt(0));
  download(fileName(source, "xlsx"), WORKBOOK, bytes);
}

/** @param {Source} source */
async function saveCsv(source) {
  download(fileName(source, "csv"), "text/csv;charset=utf-8", BYTE_ORDER_MARK, (await loadReport(source)).csv);
}

/** @param {Answer} step */
const stepButton = ({ label, act, look = "" }) => button(`small ${look}`, act, label);

/** @param {string} id of a table @param {HTMLElement[]} groups */
function fill(id, groups) {
  for (const old of $(id).querySelectorAll("tbody")) old.remove();
  $(id).append(...groups);
}

/** @param {ReportWord} row */
function wordRows({ word, attempt: nth, hint, found, players, first_time, misses }) {
  const title = make("bdi", "", nth > 1 ? t("report.attempt", { word, attempt: nth }) : word);
  const figures = [t("report.share", { part: found, whole: players }), first_time, misses];
  return rows(title, figures, hint ? [make("small", { dir: "auto" }, hint)] : []);
}

/** @param {ReportPlayer} player @param {(() => void) | null} onclick */
function playerRows({ name, words, found, first_time, misses, wrong_answers, took_part, began, finished }, onclick) {
  const title = make("bdi", "", name);
  const flag = finished === false ? t("report.not_finished") : took_part ? "" : t("report.never_guessed");
  const notes = [
    ...(began ? [t("report.began", { time: timeOf(began) })] : []),
    ...wrong_answers.map((wrong) => t("report.wrote", wrong)),
  ];
  return rows(
    onclick ? button("", onclick, title) : title,
    [t("report.share", { part: found, whole: words }), first_time, misses],
    [...(flag ? [make("small", "flag", flag)] : []), ...notes.map((note) => make("small", "", note))],
  );
}

/** @param {HTMLElement} title @param {(string | number)[]} figures @param {HTMLElement[]} notes */
function rows(title, figures, notes) {
  const cells = figures.map((figure) => make("td", "", String(figure)));
  const below = make("tr", "notes", make("td", { className: "subject", colSpan: cells.length + 1 }, ...notes));
  return make("tbody", "", make("tr", "", make("td", "subject", title), ...cells), notes.length ? below : "");
}
