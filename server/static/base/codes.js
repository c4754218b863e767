/** Reads a room's code as people type and paste it. shared/codes.py does the same. */

// Cyrillic and Greek capitals, as typed by someone who copies a code from a screen.
const LOOK_ALIKES = "ВСНЈКМРЅТХΒΗΚΜΝΡΤΧΖ";
const LOOK_LIKE = "BCHJKMPSTXBHKMNPTXZ";
const CODE = "[BCDFGHJKMNPQRSTVWXZ]{10}|[BCDFGHJKMNPQRSTVWXZ]{4}";
// Scripts that have no spaces between words are left out, so that a code may stand right beside them.
const IN_A_WORD = "[0-9A-ZÀ-ԯ]";
const ADDRESS = /\S*(:\/\/|[0-9A-Z]\.[0-9A-Z]|:[0-9])\S*/g;

/** The code in a link, or the whole text as a code, or else the last word that could be one. @param {string} typed */
export function codeIn(typed) {
  const linked = normal(typed).match(`#(${CODE})(?!${IN_A_WORD})`);
  if (linked) return linked[1];
  // Otherwise "http" would pass for a code.
  const text = normal(typed).replace(ADDRESS, " ");
  const words = text.match(new RegExp(`${IN_A_WORD}+`, "g")) ?? [];
  return [...words, bare(text)].reverse().find((word) => word.match(`^(${CODE})$`)) ?? null;
}

/** For text that is meant as a code. A mistyped one is kept, so that the refusal can show it. @param {string} typed */
export const readCode = (typed) => codeIn(typed) ?? bare(normal(typed).replace(/.*#/s, ""));

/** @param {string} text */
function normal(text) {
  const capitals = [...text.normalize("NFKC").toUpperCase()];
  const latin = capitals.map((letter) => LOOK_LIKE[LOOK_ALIKES.indexOf(letter)] ?? letter);
  return latin.join("").replace(/%[0-9A-F]{2}/g, " ");
}

/** @param {string} text */
const bare = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
