/** A labelled form control for any setting that the server describes. */

import { capitalized, make } from "../base/dom.js";
import { hasSentence, t } from "../base/sentences.js";

/**
 * @import { SettingRow, Value } from "../base/messages.js"
 * @typedef {SettingRow & {labels?: string[], meanings?: string[]}} Question with words for each of its choices
 * @typedef {{read: () => Value, write: (value: Value) => void}} Access
 * @typedef {Access & {row: SettingRow, element: HTMLFieldSetElement}} Control
 */

/** A newer server may have settings that the catalogue lacks. @param {string} key @param {string} otherwise */
const labelFor = (key, otherwise) => capitalized(hasSentence(key) ? t(key) : otherwise);

/** @param {Question} row @param {string} choice @param {number} index */
const choiceLabel = ({ name, labels }, choice, index) =>
  labels?.[index] ?? labelFor(`setting.${name}.${choice}`, choice);

/** @param {Question} row @param {HTMLElement[]} [options] in place of its bare choices @returns {Control} */
export function control(row, options) {
  const id = `setting-${row.name}`;
  const { input, ...access } = inputFor(row, options);
  const label = make("label", { htmlFor: id }, labelFor(`setting.${row.name}.title`, row.title));
  const help = make("small", { id: `help-${row.name}` }, labelFor(`setting.${row.name}.help`, row.help));
  input.id = id;
  input.setAttribute("aria-describedby", help.id);
  return { row, element: make("fieldset", "", make("div", "setting", label, input, help)), ...access };
}

/** All the choices side by side, and what the chosen one means. @param {Question} row @returns {Control} */
export function segments(row) {
  const id = `setting-${row.name}`;
  const radios = (row.choices ?? []).map((value) => make("input", { type: "radio", name: id, value }));
  const labels = radios.map((radio, index) => {
    return make("label", "", radio, make("span", "", choiceLabel(row, radio.value, index)));
  });
  const meaning = make("small", { "aria-live": "polite" });
  const read = () => radios.find((radio) => radio.checked)?.value ?? row.default;
  const explain = () => {
    meaning.textContent =
      row.meanings?.[radios.findIndex((radio) => radio.checked)] ?? labelFor(`meaning.${read()}`, "");
  };
  const title = make("legend", "unseen", labelFor(`setting.${row.name}.title`, row.title));
  const element = make("fieldset", { id, onchange: explain }, title, make("div", "segments", ...labels), meaning);
  /** @param {Value} value */
  const write = (value) => {
    for (const radio of radios) radio.checked = radio.value === value;
    explain();
  };
  return { row, element, read, write };
}

/** @param {Question} row @param {HTMLElement[]} [options] @returns {Access & {input: HTMLElement}} */
function inputFor(row, options) {
  const { choices, min, max, default: usual } = row;
  if (typeof usual === "boolean") {
    const input = make("input", { type: "checkbox" });
    return { input, read: () => input.checked, write: (checked) => Object.assign(input, { checked }) };
  }
  if (typeof usual === "number") {
    const range = { min: String(min ?? 0), max: String(max ?? "") };
    const input = make("input", { type: "number", inputMode: "numeric", required: true, ...range });
    return { input, read: () => input.valueAsNumber, write: (value) => Object.assign(input, { value }) };
  }
  options ??= choices?.map((choice, index) => new Option(choiceLabel(row, choice, index), choice));
  const input = options?.length
    ? make("select", "", ...options)
    : make("input", { autocomplete: "off", autocapitalize: "none", spellcheck: false });
  input.setAttribute("autocorrect", "off");
  if (max) input.setAttribute("maxlength", String(max));
  return { input, read: () => input.value, write: (value) => Object.assign(input, { value }) };
}
