/** What the teacher's browser keeps of a lesson: its list, for homework, and a copy of its report. */

import { browser } from "../base/memory.js";
import { CHALLENGE_WORDS } from "../base/protocol.js";

/** @import { LessonList, ReportCopy } from "../base/memory.js" */

const MOST_KEPT = 20;
// About a third of what a browser allows, so that tokens and word lists always find room.
const MOST_CHARS = 1_500_000;

export const keptCopies = () => browser.get("reports") ?? [];

/** @param {ReportCopy} copy */
const allBut = ({ room, date }) => keptCopies().filter((kept) => kept.room !== room || kept.date !== date);

/** @param {ReportCopy} copy */
export const forgetCopy = (copy) => browser.set("reports", allBut(copy));

/** The oldest make way for it. @param {ReportCopy} copy @returns {boolean} whether it will last */
export function keepCopy(copy) {
  if (copy.report.words.length === 0) return true;
  const same = keptCopies().find(({ room, report }) => room === copy.room && report.csv === copy.report.csv);
  // A report that was only looked at comes without its workbook.
  const report = { ...copy.report, xlsx: copy.report.xlsx ?? same?.report.xlsx };
  const copies = [{ ...copy, report }, ...allBut(copy)].slice(0, MOST_KEPT);
  while (copies.length > 1 && JSON.stringify(copies).length > MOST_CHARS) copies.pop();
  return browser.set("reports", copies);
}

/** A list that is too long to be homework is known only by its title. @param {LessonList} list */
export function keepLessonList({ room, title, words }) {
  const others = (browser.get("lessons") ?? []).filter((kept) => kept.room !== room);
  const list = { room, title, words: words.length <= CHALLENGE_WORDS ? words : [] };
  browser.set("lessons", [list, ...others].slice(0, MOST_KEPT));
}

/** @param {string} room @returns {LessonList} */
export const lessonList = (room) =>
  browser.get("lessons")?.find((kept) => kept.room === room) ?? { room, title: "", words: [] };
