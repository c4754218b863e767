/** Every sentence on the page, in the player's language. shared/sentences.py reads the same catalogues. */

/** @typedef {Record<string, any>} Params */

// `$t({{why}})` stands for the sentence whose key is in the parameter `why`.
const SLOT = /\$t\(\{\{(\w+)\}\}\)|\{\{(\w+)\}\}/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

let locale = "en";
/** @type {Map<string, string>} */
let templates = new Map();
let plurals = new Intl.PluralRules(locale);

/** Nothing may call `t` before this. @param {string} code @param {Record<string, string>} catalogue */
export function useCatalogue(code, catalogue) {
  locale = code;
  templates = new Map(Object.entries(catalogue));
  // Portugal's rules give "0 pontos", which suits Brazil too.
  plurals = new Intl.PluralRules(code === "pt" ? "pt-PT" : code);
}

export const catalogueLocale = () => locale;

/** @param {string} key @param {Params} params @returns {string} */
export function t(key, params = {}) {
  return template(key, params.count).replace(SLOT, (_, nested, name) =>
    nested ? t(String(params[nested] ?? ""), { ...params, [nested]: "" }) : written(params[name] ?? ""),
  );
}

/** One line of short facts, without those that do not hold. @param {unknown[]} facts */
export const joinFacts = (facts) => facts.filter(Boolean).join(" · ");

/** @param {string} key */
export const hasSentence = (key) => templates.has(key) || templates.has(`${key}_other`);

/** What the server said. A newer one may have sentences that this catalogue lacks. @param {{message: string, key?: string, params?: Params}} said */
export const translate = ({ key, params, message }) => (key && hasSentence(key) ? t(key, params) : message);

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
