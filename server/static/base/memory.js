/** What this browser and this tab remember. */

/**
 * @import { Report, Settings } from "./messages.js"
 *
 * @typedef {object} Seat
 * @property {string} room
 * @property {string} name as the room shows it
 * @property {boolean} watch
 * @property {string} [identity] the name that was typed, which picks the token
 * @property {string} [daily] the pack, if this is the daily word
 * @property {boolean} [owns]
 * @property {"open" | "done"} [run] only in a challenge
 *
 * @typedef {{room: string, title: string, words: string[]}} LessonList
 * @typedef {LessonList & {date: string, identity: string, settings: Settings, report: Report}} ReportCopy
 *
 * @typedef {object} Choices
 * @property {string} name
 * @property {string} code as typed on the first screen
 * @property {string} locale
 * @property {boolean} sound
 * @property {{about: string, word: string}} secret the word that this tab's setter chose
 * @property {Seat} seat the one that this tab holds
 * @property {Seat[]} seats those that this browser has not left, newest first
 * @property {Settings} solo
 * @property {string} pack the last one played, or "" for that of the interface's language
 * @property {string} daily the pack
 * @property {{name: string, words: string[]}[]} lists
 * @property {string[]} senders the identities that have made a challenge here
 * @property {LessonList[]} lessons
 * @property {ReportCopy[]} reports newest first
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
