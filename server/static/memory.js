/** What this browser and this tab remember. */

/**
 * @typedef {{room: string, name: string, watch: boolean}} Seat
 * @typedef {{name: string, locale: string, seat: Seat, solo: import("./protocol.js").Settings, [token: `token:${string}`]: string}} Kept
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
        return fallback.get(key) ?? JSON.parse(window[kind].getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @template {keyof Kept} Key @param {Key} key @param {Kept[Key] | null} value */
    set(key, value) {
      try {
        window[kind].setItem(PREFIX + key, JSON.stringify(value));
      } catch {
        fallback.set(key, value);
      }
    },
  };
}

/** Its `seat` is the one that a closed tab left behind. */
export const browser = shelf("localStorage");
/** Its `seat` is the one that this tab holds. */
export const tab = shelf("sessionStorage");

/** One secret for each name, so that the seat and the streak go with the name. @param {string} name */
export function tokenFor(name) {
  const key = /** @type {const} */ (`token:${name.normalize("NFKC").toLowerCase().replace(/\s/g, "")}`);
  // Unlike randomUUID, getRandomValues is there over plain http.
  const token = browser.get(key) ?? btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
  browser.set(key, token);
  return token;
}
