/** What this browser and this tab remember. */

/**
 * `identity` is the name that was typed, which picks the token. `name` differs from it if that name was taken.
 * @typedef {{room: string, name: string, watch: boolean, identity?: string}} Seat
 * @typedef {object} Choices
 * @property {string} name
 * @property {string} locale
 * @property {Seat} seat the one that this tab holds
 * @property {Seat[]} seats those that this browser has not left, newest first
 * @property {import("./protocol.js").Settings} solo
 * @property {boolean} sound
 * @property {{about: string, word: string}} secret the word that this tab chose for the others
 * @property {string} daily the pack
 * @property {{name: string, words: string[]}[]} lists
 * @typedef {Choices & {[token: `token:${string}`]: string}} Kept
 */

// Two servers may share an origin, on different sub-paths.
const PREFIX = `hangman:${new URL(".", location.href).pathname}:`;

/** Where storage is blocked or full, things last as long as the page. @param {"localStorage" | "sessionStorage"} kind */
function shelf(kind) {
  const fallback = new Map();
  return {
    /** @template {keyof Kept} Key @param {Key} key @returns {Kept[Key] | null} */
    get(key) {
      try {
        return fallback.has(key) ? fallback.get(key) : JSON.parse(window[kind].getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @template {keyof Kept} Key @param {Key} key @param {Kept[Key] | null} value @returns whether it will last */
    set(key, value) {
      try {
        window[kind].setItem(PREFIX + key, JSON.stringify(value));
        fallback.delete(key);
      } catch {
        fallback.set(key, value);
      }
      return !fallback.has(key);
    },
  };
}

export const browser = shelf("localStorage");
export const tab = shelf("sessionStorage");

/** @param {string} name */
const keyOf = (name) => /** @type {const} */ (`token:${name.normalize("NFKC").toLowerCase().replace(/\s/g, "")}`);

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => keyOf(one) === keyOf(other);

/** Null for a name that has never played here. @param {string} name */
export const knownToken = (name) => browser.get(keyOf(name));

/** One secret for each name, so that the seat and the streak go with the name. @param {string} name */
export function tokenFor(name) {
  // Unlike randomUUID, getRandomValues is there over plain http.
  const token = knownToken(name) ?? btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
  browser.set(keyOf(name), token);
  return token;
}

/** The daily word needs no name. The first name that is given afterwards keeps its streak. @param {string} name */
export function rememberName(name) {
  for (const shelf of [tab, browser]) shelf.set("name", name);
  if (knownToken(name) || !knownToken("")) return;
  browser.set(keyOf(name), knownToken(""));
  browser.set(keyOf(""), null);
}
