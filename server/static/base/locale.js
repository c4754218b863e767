/** Picks the player's language, fetches its catalogue and translates the markup. */

import { browser } from "./memory.js";
import { t, useCatalogue } from "./sentences.js";

const RETRY_MS = 2000;
const { version, locales = "" } = document.documentElement.dataset;
/** Each language by its own name. @type {Record<string, string>} */
const NAMES = JSON.parse(locales);

/** The languages that the player reads, best first, as bare codes such as `pt`. */
export const wantedLanguages = () =>
  [browser.get("locale") ?? [], navigator.languages].flat().map((tag) => tag.toLowerCase().split("-")[0]);

export const locale = wantedLanguages().find((code) => code in NAMES) ?? "en";

export async function loadSentences() {
  useCatalogue(locale, await download(`locales/${locale}.json?v=${version}`));
  document.documentElement.lang = locale;
  fillMarkup("data-t", (element, text) => element.replaceChildren(text));
  fillMarkup("data-t-label", (element, text) => element.setAttribute("aria-label", text));
  fillMarkup("data-t-placeholder", (element, text) => element.setAttribute("placeholder", text));
  for (const picker of document.querySelectorAll("select")) if ("locales" in picker.dataset) offerLocales(picker);
}

/** @param {string} path @returns {Promise<Record<string, string>>} */
async function download(path) {
  for (;;) {
    try {
      return await (await fetch(path)).json();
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

/** @param {HTMLSelectElement} picker */
function offerLocales(picker) {
  picker.replaceChildren(
    ...Object.entries(NAMES).map(([code, name]) => new Option(name, code, false, code === locale)),
  );
  picker.setAttribute("aria-label", t("home.locale"));
  picker.onchange = () => {
    browser.set("locale", picker.value);
    // A reload keeps the seat, and leaves no sentence behind in the old language.
    location.reload();
  };
}
