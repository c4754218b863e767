/** The means to correct how a file was read: its sheet, encoding, separator and columns. */

import { $, field, make } from "../base/dom.js";
import { t } from "../base/sentences.js";

/** @import { Choice, Reading } from "./upload.js" */

const EVERY_CELL = "all";
const PREVIEW_ROWS = 3;
// Each with letters that it has, which say more than its name does.
const ENCODINGS = {
  "UTF-8": "é ł ж α 字",
  "UTF-16": "é ł ж α 字",
  "Windows-1252": "é ñ ü ø",
  "Windows-1250": "ł č ő ş",
  "Windows-1251": "ж я ї",
  "Windows-1253": "α β γ",
  "Windows-1254": "ı ğ ş",
  "Windows-1255": "א ב ג",
  "Windows-1256": "ا ب ت",
  "Windows-1257": "ā ė ų",
  "Windows-1258": "ơ ư đ",
  MacRoman: "é ñ ü ø",
  "ISO-8859-2": "ł č ő ş",
  "KOI8-R": "ж я",
  CP850: "é ñ ü ø",
  CP866: "ж я",
  CP874: "ก ข ค",
  CP932: "あ 日本",
  CP949: "한글",
  GB18030: "简体",
  Big5: "繁體",
};

/**
 * @param {Reading | undefined} reading @param {Choice} choice what has been corrected so far
 * @param {boolean} isRead false for no list and for a saved one @param {boolean} isFile
 * @param {(choice: Choice) => void} correct
 */
export function drawPickers(reading, choice, isRead, isFile, correct) {
  $("text-pickers").hidden = !isRead;
  $("encoding-field").hidden = !isFile || Boolean(reading && !reading.encoding);
  const found = reading?.encoding && !choice.encoding && t("list.encoding_found", { name: reading.encoding });
  const encodings = Object.entries(ENCODINGS).map(([name, letters]) => [
    t("list.encoding_for", { name, letters }),
    name,
  ]);
  fillPicker("encoding", [[found || t("list.automatic"), ""], ...encodings], choice.encoding ?? "", (encoding) =>
    correct({ ...choice, encoding }),
  );
  if (field("separator").value !== (choice.separator ?? "")) field("separator").value = choice.separator ?? "";
  $("sheet-field").hidden = !reading || reading.sheets.length < 2;
  const sheets = (reading?.sheets ?? []).map((name) => [name, name]);
  fillPicker("sheet", sheets, reading?.sheet, (sheet) => correct({ sheet }));
  drawColumns(reading, (columns) => correct({ ...choice, sheet: reading?.sheet, columns }));
}

/** @param {Reading | undefined} reading @param {(columns: string) => void} correct */
function drawColumns(reading, correct) {
  $("preview").hidden = !reading?.preview.length;
  $("close-call").hidden = !reading?.close_call;
  if (!reading) return;
  const { preview, header, word_column, hint_column } = reading;
  const width = Math.max(word_column ?? 0, hint_column ?? 0, ...preview.map((row) => row.length));
  const titles = Array.from({ length: width }, (_, index) => header[index] || t("list.column", { number: index + 1 }));
  $("guessed-columns").textContent = t("list.guessed_columns", {
    word: word_column ? titles[word_column - 1] : t("list.every_cell"),
    hint: hint_column ? titles[hint_column - 1] : t("list.no_hint"),
  });
  const columns = titles.map((title, index) => [title, String(index + 1)]);
  /** @param {unknown} word @param {unknown} hint */
  const choose = (word, hint) => correct(hint && word !== EVERY_CELL ? `${word},${hint}` : `${word}`);
  // Picking the other one's column swaps the two.
  fillPicker("word-column", [...columns, [t("list.every_cell"), EVERY_CELL]], word_column ?? EVERY_CELL, (word) =>
    choose(word, Number(word) === hint_column ? word_column : hint_column),
  );
  fillPicker("hint-column", [...columns, [t("list.no_hint"), ""]], hint_column ?? "", (hint) =>
    choose(Number(hint) === word_column ? hint_column : word_column, hint),
  );
  field("hint-column").disabled = !word_column;
  if (!hint_column && word_column) $("hint-column").children[word_column - 1].setAttribute("disabled", "");
  field("swap").disabled = !word_column || !hint_column;
  $("swap").onclick = () => choose(hint_column, word_column);

  // The table of words shows two columns already.
  $("all-columns").hidden = width < 3;
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    make(
      "tr",
      "",
      ...titles.map((_, index) => make(tag, { className: lookOf(index + 1), dir: "auto" }, cells[index] ?? "")),
    );
  const lookOf = (/** @type {number} */ column) =>
    column === hint_column ? "as-hint" : !word_column || column === word_column ? "as-word" : "";
  $("preview-rows").replaceChildren(
    row("th", titles),
    ...preview.slice(0, PREVIEW_ROWS).map((cells) => row("td", cells)),
  );
}

/** @param {string} id @param {string[][]} options @param {unknown} value @param {(value: string) => unknown} picked */
function fillPicker(id, options, value, picked) {
  $(id).replaceChildren(...options.map(([text, each]) => new Option(text, each)));
  field(id).value = String(value);
  $(id).onchange = () => picked(field(id).value);
}
