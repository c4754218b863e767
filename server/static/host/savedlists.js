/** The word lists that this browser keeps, and the file that takes them to another. */

import { toast } from "../base/dom.js";
import { download } from "../base/download.js";
import { readEntry, writeEntry } from "../base/entries.js";
import { browser } from "../base/memory.js";
import { Refusal } from "../base/protocol.js";
import { t } from "../base/sentences.js";

// Under this key an export has one record for each word, so that `hangman words` reads it like any other table.
const EXPORT_KEY = "hangman_lists";

/** Newest first. */
export const savedLists = () => browser.get("lists") ?? [];

/**
 * Another list is never overwritten: if the name is taken, this one gets a number.
 * @param {string} wanted @param {string[]} words @param {string} [openedAs] the saved list that these words mend
 * @returns {string | null} its name, or null if the browser cannot keep it
 */
export function saveList(wanted, words, openedAs) {
  const others = savedLists().filter((list) => list.name !== openedAs && String(list.words) !== String(words));
  let name = wanted;
  for (let number = 2; others.some((list) => list.name === name); number++) name = `${wanted} (${number})`;
  return browser.set("lists", [{ name, words }, ...without(name)]) ? name : null;
}

/** @param {string} name */
export const forgetList = (name) => browser.set("lists", without(name));

/** @param {string} name */
const without = (name) => savedLists().filter((list) => list.name !== name);

/** Downloads all of them as one file. */
export function exportLists() {
  const records = savedLists().flatMap(({ name, words }) =>
    words.map((entry) => JSON.stringify({ name, ...readEntry(entry) })),
  );
  download("hangman-lists.json", "application/json", `{"${EXPORT_KEY}": [\n${records.join(",\n")}\n]}\n`);
  toast(t("list.export_help"));
}

/**
 * Adds the lists of an export to the saved ones.
 * @param {Blob} file @returns {Promise<string[]>} their names, or none if this is some other file
 */
export async function importLists(file) {
  /** @type {Map<string, string[]>} */
  const lists = new Map();
  try {
    if (!(await file.slice(0, 100).text()).includes(`"${EXPORT_KEY}"`)) return [];
    for (const { name, word, hint } of JSON.parse(await file.text())[EXPORT_KEY]) {
      if (!lists.has(name.trim())) lists.set(name.trim(), []);
      lists.get(name.trim())?.push(writeEntry({ word, hint: hint ?? "" }));
    }
  } catch {
    // The server's reader says what is wrong with it.
    return [];
  }
  const names = [...lists].reverse().map(([name, words]) => saveList(name, words));
  if (names.includes(null)) throw new Refusal("bad_word", t("list.not_kept"));
  return /** @type {string[]} */ (names.reverse());
}
