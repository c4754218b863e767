/** A labelled form control for any setting that the server describes. */

import { capital, make } from "./dom.js";

/**
 * @import { SettingRow, Value } from "./protocol.js"
 * @typedef {{name: string, element: HTMLElement, read: () => Value}} Control
 */

/** @param {SettingRow} row @param {Value} value @returns {Control} */
export function control(row, value = row.default) {
  const { input, read } = inputFor(row, value);
  const help = make("small", { id: `help-${row.name}` }, capital(row.help));
  input.id = `setting-${row.name}`;
  input.setAttribute("aria-describedby", help.id);
  const element = make("div", "setting", make("label", { htmlFor: input.id }, row.title), input, help);
  return { name: row.name, element, read };
}

/** @param {SettingRow} row @param {Value} value @returns {{input: HTMLElement, read: () => Value}} */
function inputFor({ choices, min = 0, max, default: usual }, value) {
  if (typeof usual === "boolean") {
    const input = make("input", { type: "checkbox", checked: Boolean(value) });
    return { input, read: () => input.checked };
  }
  if (typeof usual === "number") {
    const range = { min: String(min), max: String(max ?? ""), value: String(value) };
    const input = make("input", { type: "number", inputMode: "numeric", required: true, ...range });
    return { input, read: () => input.valueAsNumber };
  }
  const input = choices?.length
    ? make("select", "", ...choices.map((choice) => new Option(capital(choice), choice, false, choice === value)))
    : make("input", { value: String(value), autocomplete: "off", autocapitalize: "none", spellcheck: false });
  return { input, read: () => input.value };
}
