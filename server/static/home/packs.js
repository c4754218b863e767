/** The server's word packs and languages, each by its own name, with the player's language first. */

import { ask } from "../base/connection.js";
import { capitalized, make } from "../base/dom.js";
import { locale, wantedLanguages } from "../base/locale.js";
import { t } from "../base/sentences.js";

/** @import { Info, PackRow } from "../base/protocol.js" */

/** @type {Info | undefined} */
let known;

export async function serverInfo() {
  known ??= await ask("info");
  return known;
}

/** @param {Info} info @param {string} pack */
export const packTitle = (info, pack) => info.packs.find(({ name }) => name === pack)?.title ?? capitalized(pack);

/** @param {Info} info */
export const ownLanguagePack = (info) => playersPacks(info).at(0);

/** @param {Info} info */
export function packOptions(info) {
  const first = playersPacks(info);
  const option = (/** @type {PackRow} */ { title, name }) => new Option(title, name);
  /** @param {string} label @param {boolean} isLanguage */
  const group = (label, isLanguage) => {
    const packs = info.packs.filter((pack) => (pack.kind === "language") === isLanguage && !first.includes(pack));
    return make("optgroup", { label }, ...packs.sort(byTitle).map(option));
  };
  return [...first.map(option), group(t("packs.topics"), false), group(t("packs.languages"), true)];
}

/** @param {Info} info */
export function languageOptions({ languages }) {
  const first = inPlayersOrder(languages, ({ code }) => code);
  const others = languages.filter((language) => !first.includes(language)).sort(byTitle);
  const options = [...first, ...others].map(({ title, code }) => new Option(title, code));
  return [new Option(capitalized(t("setting.language.auto")), "auto"), ...options];
}

/** @param {Info} info */
function playersPacks({ packs }) {
  return inPlayersOrder(
    packs.filter(({ kind }) => kind === "language"),
    ({ language }) => language,
  );
}

/** Only those in a language that the player reads. @template Row @param {Row[]} rows @param {(row: Row) => string} code */
const inPlayersOrder = (rows, code) =>
  [...new Set([...wantedLanguages(), locale])].flatMap((wanted) => rows.filter((row) => code(row) === wanted));

/** @param {{title: string}} one @param {{title: string}} other */
const byTitle = (one, other) => one.title.localeCompare(other.title, locale);
