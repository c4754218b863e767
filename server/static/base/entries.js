/** An entry of a word list is a word, and perhaps a tab and a hint. */

/** @typedef {{word: string, hint: string}} Entry */

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** @param {Entry} entry */
export const writeEntry = ({ word, hint }) => (oneLine(hint) ? `${oneLine(word)}\t${oneLine(hint)}` : oneLine(word));

/** @param {string} entry @returns {Entry} */
export function readEntry(entry) {
  const [word, hint = ""] = entry.split("\t");
  return { word, hint };
}
