/** The server's word packs and languages, each by its own name, with the player's language first. */

import { ask } from "../base/connection.js";
import { capitalized, make } from "../base/dom.js";
import { locale, wantedLanguages } from "../base/locale.js";
import { browser } from "../base/memory.js";
import { hasSentence, t } from "../base/sentences.js";

/**
 * @import { PackRow } from "../base/messages.js"
 * @typedef {Required<import("../base/messages.js").Info>} Info
 */

const DEFAULT_PACK = "english";

/** @type {Info | undefined} */
let known;

export async function serverInfo() {
  known ??= await ask("info");
  return known;
}

/** A topic is named in the player's language, and a language in its own. @param {Info} info @param {string} pack */
export function packTitle(info, pack) {
  if (hasSentence(`pack.${pack}`)) return t(`pack.${pack}`);
  return info.packs.find(({ name }) => name === pack)?.title ?? capitalized(pack);
}

/** That of the interface's language. A server's own list stands in for the default pack. @param {Info} info */
function usualPack({ packs, own_list }) {
  const pack = packs.find(({ kind, language }) => kind === "language" && language === locale);
  return pack && !own_list ? pack.name : DEFAULT_PACK;
}

/** @param {Info} info @param {unknown} wanted a pack that the server may no longer have */
export const packOrUsual = (info, wanted) => info.packs.find(({ name }) => name === wanted)?.name ?? usualPack(info);

/** Earlier versions kept only the pack of the last game alone. @param {Info} info */
export const startingPack = (info) => packOrUsual(info, browser.get("pack") ?? browser.get("solo")?.pack);

/** The usual pack is not kept by name, so that it follows a change of language. @param {Info} info @param {string} pack */
export const rememberPack = (info, pack) => browser.set("pack", pack === usualPack(info) ? "" : pack);

/** For the games alone that open with no form. */
export function personalSettings() {
  const { picture, hint_language = locale } = browser.get("solo") ?? {};
  return { picture, hint_language };
}

/** @param {Info} info */
export function packOptions(info) {
  const titled = info.packs.map((pack) => ({ ...pack, title: packTitle(info, pack.name) }));
  const first = inPlayersOrder(
    titled.filter(({ kind }) => kind === "language"),
    ({ language }) => language,
  );
  const option = (/** @type {PackRow} */ { title, name }) => new Option(title, name);
  /** @param {string} label @param {boolean} isLanguage */
  const group = (label, isLanguage) => {
    const packs = titled.filter((pack) => (pack.kind === "language") === isLanguage && !first.includes(pack));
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
export function hintLanguageOptions({ settings, languages }) {
  const codes = settings.find(({ name }) => name === "hint_language")?.choices ?? [];
  return languages.filter(({ code }) => codes.includes(code)).map(({ title, code }) => new Option(title, code));
}

/** Only those in a language that the player reads. @template Row @param {Row[]} rows @param {(row: Row) => string} code */
const inPlayersOrder = (rows, code) =>
  [...new Set([...wantedLanguages(), locale])].flatMap((wanted) => rows.filter((row) => code(row) === wanted));

/** @param {{title: string}} one @param {{title: string}} other */
const byTitle = (one, other) => one.title.localeCompare(other.title, locale);
