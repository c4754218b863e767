/** Which settings matter, given the others. */

/** @import { SettingRow, Value } from "./messages.js" */

/**
 * A setting that depends on one that does not apply does not apply either.
 * @param {string} name @param {SettingRow[]} rows
 * @param {(name: string) => Value} readValue is also asked for `own_words`, which is true or false
 * @returns {boolean}
 */
export function applies(name, rows, readValue) {
  const conditions = Object.entries(rows.find((row) => row.name === name)?.when ?? {});
  return (
    conditions.length === 0 ||
    conditions.some(
      ([other, values]) => values.some((value) => value === readValue(other)) && applies(other, rows, readValue),
    )
  );
}
