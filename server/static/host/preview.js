/** The top of a table as the server read it, with the means to correct the reading. */

import { $, field, make } from "../base/dom.js";
import { t } from "../base/sentences.js";

/**
 * @import { Words } from "../base/protocol.js"
 * @import { Choice } from "./upload.js"
 */

const EVERY_CELL = "all";

/** @param {Words | null} reading @param {(choice: Choice) => void} correct */
export function drawPreview(reading, correct) {
  $("preview").hidden = !reading?.preview.length;
  $("sheet-field").hidden = !reading || reading.sheets.length < 2;
  $("close-call").hidden = !reading?.close_call;
  if (!reading) return;
  const { preview, header, word_column, hint_column, sheets, sheet } = reading;
  const width = Math.max(word_column ?? 0, hint_column ?? 0, ...preview.map((row) => row.length));
  const titles = Array.from({ length: width }, (_, index) => header[index] || t("list.column", { number: index + 1 }));
  $("guessed-columns").textContent = t("list.guessed_columns", {
    word: word_column ? titles[word_column - 1] : t("list.every_cell"),
    hint: hint_column ? titles[hint_column - 1] : t("list.no_hint"),
  });
  const columns = titles.map((title, index) => [title, String(index + 1)]);
  /** @param {unknown} word @param {unknown} hint */
  const choose = (word, hint) =>
    correct({ sheet, columns: hint && word !== EVERY_CELL ? `${word},${hint}` : `${word}` });
  // Picking the other one's column swaps the two.
  offer("word-column", [...columns, [t("list.every_cell"), EVERY_CELL]], word_column ?? EVERY_CELL, (word) =>
    choose(word, Number(word) === hint_column ? word_column : hint_column),
  );
  offer("hint-column", [...columns, [t("list.no_hint"), ""]], hint_column ?? "", (hint) =>
    Number(hint) === word_column ? hint_column && choose(hint_column, hint) : choose(word_column, hint),
  );
  field("hint-column").disabled = !word_column;
  if (!hint_column && word_column) $("hint-column").children[word_column - 1].setAttribute("disabled", "");
  field("swap").disabled = !word_column || !hint_column;
  $("swap").onclick = () => choose(hint_column, word_column);
  offer(
    "sheet",
    sheets.map((name) => [name, name]),
    sheet,
    (name) => correct({ sheet: name }),
  );

  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    make(
      "tr",
      "",
      ...titles.map((_, index) => make(tag, { className: use(index + 1), dir: "auto" }, cells[index] ?? "")),
    );
  const use = (/** @type {number} */ column) =>
    column === hint_column ? "as-hint" : !word_column || column === word_column ? "as-word" : "";
  $("preview-rows").replaceChildren(row("th", titles), ...preview.map((cells) => row("td", cells)));
}

/** @param {string} id @param {string[][]} options @param {unknown} value @param {(value: string) => unknown} picked */
function offer(id, options, value, picked) {
  $(id).replaceChildren(...options.map(([text, each]) => new Option(text, each)));
  field(id).value = String(value);
  $(id).onchange = () => picked(field(id).value);
}
