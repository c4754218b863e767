/** Has the server read a word file. */

import { ask } from "../base/connection.js";
import { Refusal, SENT_FILE_BYTES } from "../base/protocol.js";
import { t } from "../base/sentences.js";

/**
 * @typedef {{columns?: string, sheet?: string, language?: string, encoding?: string, separator?: string}} Choice
 * @typedef {Awaited<ReturnType<typeof readWords>>} Reading
 */

// As base64, it just fits a frame.
const PART_BYTES = 180 * 1024;
// A class shares its Wi-Fi, and its files take turns on the server.
const PATIENCE_MS = 60_000;
// An answer leaves out what is empty.
const LEFT_OUT = { remarks: [], header: [], preview: [], sheets: [], encoding: "" };

/** @type {Blob | null} */
let held = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** One at a time, or the parts of two files would mix. @param {Blob} file @param {Choice} choice */
export function readWords(file, choice) {
  const reading = queue.then(async () => ({ ...LEFT_OUT, ...(await read(file, choice)) }));
  queue = reading.catch(() => {});
  return reading;
}

/** @param {Blob} file @param {Choice} choice */
async function read(file, choice) {
  if (file.size > SENT_FILE_BYTES) throw new Refusal("bad_word", t("list.too_big", { mb: SENT_FILE_BYTES >> 20 }));
  if (file === held) {
    try {
      return await ask("read_words", { data: "", again: true, ...choice }, PATIENCE_MS);
    } catch {
      // The server forgets a file with the connection. Any other cause comes up again below.
    }
  }
  held = file;
  for (let part = 0; ; part++) {
    const data = await base64(file.slice(part * PART_BYTES, (part + 1) * PART_BYTES));
    const more = (part + 1) * PART_BYTES < file.size;
    const answer = await ask("read_words", { data, part, more, ...choice }, PATIENCE_MS);
    if (!more) return answer;
  }
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("bad_word", t("list.cannot_open")));
    reader.readAsDataURL(blob);
  });
}
