/** Every sentence on the page, in the player's language. shared/sentences.py reads the same catalogues. */

import { browser } from "./memory.js";

/** @import { Params, Sentence } from "./protocol.js" */

// `$t({{why}})` stands for the sentence whose key is in the parameter `why`.
const SLOT = /\$t\(\{\{(\w+)\}\}\)|\{\{(\w+)\}\}/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
const RETRY_MS = 2000;

export let locale = "en";
/** @type {Map<string, string>} */
let templates = new Map();
let plurals = new Intl.PluralRules(locale);

/** The languages that the player reads, best first, as bare codes such as `pt`. */
export const wantedLanguages = () =>
  [browser.get("locale") ?? [], navigator.languages].flat().map((tag) => tag.toLowerCase().split("-")[0]);

/** Words the markup, too. Nothing may call `t` before this is done. */
export async function loadSentences() {
  const names = await download("locales.json");
  locale = wantedLanguages().find((code) => names.has(code)) ?? "en";
  templates = await download(`locales/${locale}.json`);
  plurals = new Intl.PluralRules(locale === "pt" ? "pt-PT" : locale); // "0 pontos", which suits Brazil too
  document.documentElement.lang = locale;
  fillMarkup("data-t", (element, text) => element.replaceChildren(text));
  fillMarkup("data-t-label", (element, text) => element.setAttribute("aria-label", text));
  fillMarkup("data-t-placeholder", (element, text) => element.setAttribute("placeholder", text));
  for (const picker of document.querySelectorAll("select")) if ("locales" in picker.dataset) offer(names, picker);
}

/** @param {string} key @param {Params} params @returns {string} */
export function t(key, params = {}) {
  return template(key, params.count).replace(SLOT, (_, nested, name) =>
    nested ? t(String(params[nested] ?? ""), { ...params, [nested]: "" }) : written(params[name] ?? ""),
  );
}

/** @param {string} key */
export const has = (key) => templates.has(key) || templates.has(`${key}_other`);

/** What the server said. A newer one may have sentences that this catalogue lacks. @param {Sentence} said */
export const word = ({ key, params, message }) => (key && has(key) ? t(key, params) : message);

/** @param {string} key @param {unknown} count */
function template(key, count) {
  const forms = typeof count === "number" ? [count === 0 ? "zero" : [], plurals.select(count), "other"].flat() : [];
  const keys = [...forms.map((form) => `${key}_${form}`), key, `${key}_other`];
  return keys.map((each) => templates.get(each)).find(Boolean) ?? key;
}

/** A right-to-left name is isolated, or it would reorder the sentence around it. @param {unknown} value */
function written(value) {
  if (typeof value === "number") return value.toLocaleString(locale);
  return RIGHT_TO_LEFT.test(String(value)) ? `\u2068${value}\u2069` : String(value);
}

/** @param {string} path @returns {Promise<Map<string, string>>} */
async function download(path) {
  for (;;) {
    try {
      return new Map(Object.entries(await (await fetch(path)).json()));
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @param {string} attribute @param {(element: Element, text: string) => void} fill */
function fillMarkup(attribute, fill) {
  for (const element of document.querySelectorAll(`[${attribute}]`)) {
    fill(element, t(element.getAttribute(attribute) ?? ""));
  }
}

/** @param {Map<string, string>} names @param {HTMLSelectElement} picker */
function offer(names, picker) {
  picker.replaceChildren(...[...names].map(([code, name]) => new Option(name, code, false, code === locale)));
  picker.setAttribute("aria-label", t("home.locale"));
  picker.hidden = names.size < 2;
  picker.onchange = () => {
    browser.set("locale", picker.value);
    // A reload keeps the seat, and leaves no sentence behind in the old language.
    location.reload();
  };
}
