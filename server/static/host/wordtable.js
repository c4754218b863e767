/** A list as a table of words and hints, in which a cell can be corrected and a row removed or added. */

import { $, button, field, make } from "../base/dom.js";
import { readEntry, writeEntry } from "../base/entries.js";
import { t } from "../base/sentences.js";

/** @typedef {{word: string, hint: string, isRemoved?: boolean}} Row */

// Thousands of fields at once would make a phone stutter.
const PAGE_ROWS = 25;

/** @type {Row[]} */
let rows = [];
let page = 0;
/** @type {(entries: string[]) => void} */
let onMended;

const isPlayed = (/** @type {Row} */ row) => !row.isRemoved && Boolean((row.word + row.hint).trim());
const mended = () => onMended(rows.filter(isPlayed).map(writeEntry));

/** @param {string[]} entries @param {typeof onMended} changed */
export function openTable(entries, changed) {
  rows = entries.map(readEntry);
  onMended = changed;
  page = 0;
  field("find-word").value = "";
  drawTable();
}

function drawTable() {
  const sought = field("find-word").value.trim().toLowerCase();
  const found = rows.filter(({ word, hint }) => `${word}\t${hint}`.toLowerCase().includes(sought));
  const lastPage = Math.max(0, Math.ceil(found.length / PAGE_ROWS) - 1);
  page = Math.min(page, lastPage);
  const first = page * PAGE_ROWS;
  const shown = found.slice(first, first + PAGE_ROWS);
  // The server names an entry that it refuses by this number.
  let played = 0;
  const numbers = new Map(rows.map((row) => [row, isPlayed(row) ? ++played : played + 1]));
  $("word-rows").replaceChildren(...shown.map((row) => drawRow(row, row.isRemoved ? undefined : numbers.get(row))));
  $("paging").hidden = rows.length <= PAGE_ROWS;
  $("rows-shown").textContent = found.length ? `${first + 1}–${first + shown.length} / ${found.length}` : "0";
  field("earlier-rows").disabled = page === 0;
  field("later-rows").disabled = page === lastPage;
}

/**
 * A removed row stays, struck out, so that nothing moves under a finger and a slip can be undone.
 * @param {Row} row @param {number} [number]
 */
function drawRow(row, number) {
  const cell = (/** @type {"word" | "hint"} */ name) => {
    const box = make("textarea", {
      className: name,
      value: row[name],
      rows: 1,
      disabled: Boolean(row.isRemoved),
      dir: "auto",
      spellcheck: false,
      autocapitalize: "none",
      enterKeyHint: "next",
      "aria-label": `${t(name === "word" ? "list.word_column" : "list.hint_column")} ${number ?? ""}`.trim(),
    });
    box.setAttribute("autocorrect", "off");
    box.oninput = () => {
      row[name] = box.value;
      mended();
    };
    return make("td", "", box);
  };
  const label = t(row.isRemoved ? "list.restore_row" : "list.remove_row", { word: row.word });
  const removeOrRestore = () => {
    const place = line.sectionRowIndex;
    row.isRemoved = !row.isRemoved;
    mended();
    drawTable();
    $("word-rows").children[place]?.querySelector("button")?.focus({ preventScroll: true });
  };
  const toggle = button({ className: "quiet", "aria-label": label }, removeOrRestore, row.isRemoved ? "↺" : "✕");
  const line = make("tr", "", make("th", "", String(number ?? "")), cell("word"), cell("hint"), make("td", "", toggle));
  return line;
}

function addRow() {
  if (!rows.length || rows[rows.length - 1].word || rows[rows.length - 1].isRemoved) rows.push({ word: "", hint: "" });
  field("find-word").value = "";
  turnTo(rows.length);
  $("word-rows").lastElementChild?.querySelector("textarea")?.focus();
}

/** @param {number} wanted */
function turnTo(wanted) {
  page = wanted;
  drawTable();
}

$("add-row").onclick = addRow;
$("earlier-rows").onclick = () => turnTo(page - 1);
$("later-rows").onclick = () => turnTo(page + 1);
$("find-word").oninput = () => turnTo(0);

// Enter goes on to the next cell. After the last it turns the page, or adds a row.
$("word-rows").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  const cells = () => /** @type {HTMLElement[]} */ ([...$("word-rows").querySelectorAll("textarea:enabled")]);
  const next = cells()[cells().indexOf(event.target) + 1];
  if (next) next.focus();
  else if (field("later-rows").disabled) addRow();
  else {
    turnTo(page + 1);
    cells()[0]?.focus();
  }
};
