/** A pasted or uploaded word list. The server reads it; this only cuts it down to what a frame holds. */

import { ask } from "./connection.js";
import { $, attempt, field, make, plural } from "./dom.js";
import { FRAME_BYTES, LIST_ENTRIES, Refusal, WORD_FILE_BYTES } from "./protocol.js";

// What is left of a frame beside the command's other fields.
const PAYLOAD_BYTES = FRAME_BYTES - 4096;
const BYTES_BEFORE_BASE64 = (PAYLOAD_BYTES / 4) * 3;
const TYPING_PAUSE_MS = 600;
const EXAMPLES = 5;

/** @typedef {{words: string[], report: HTMLElement[]}} Reading */

/** @type {Promise<Reading | null> | null} */
let reading = null;
let typingTimer = 0;

/** The entries to send with `create`, or null for none. Rejects with a Refusal if the list cannot be used. */
export async function chosenWords() {
  reading ??= read(field("word-file").files?.[0] ?? new Blob([field("pasted").value.trimEnd()]));
  const mine = reading;
  try {
    const result = await mine;
    if (mine === reading) $("word-report").replaceChildren(...(result?.report ?? []));
    if (result?.words.length === 0) throw new Refusal("bad_word", "Your list has no word that can be played.");
    return result?.words ?? null;
  } catch (error) {
    if (mine === reading) reading = null;
    throw error;
  }
}

/** @param {Blob} source @returns {Promise<Reading | null>} */
async function read(source) {
  if (!source.size && !(source instanceof File)) return null;
  if (source.size > WORD_FILE_BYTES) throw new Refusal("bad_word", `That file is over ${WORD_FILE_BYTES >> 20} MB.`);
  const isCut = source.size > BYTES_BEFORE_BASE64;
  const bytes = await bytesOf(source);
  const answer = await ask("read_words", { data: btoa(isCut ? await someLines(bytes) : bytes) });
  const encoder = new TextEncoder();
  const words = sample(answer.words, PAYLOAD_BYTES, (word) => encoder.encode(JSON.stringify(word)).length + 1);
  const examples = words.slice(0, EXAMPLES).map((entry) => entry.split("\t")[0]);
  const notes = [
    ...(isCut || words.length < answer.words.length
      ? ["The list is too long to send, so this is a random sample."]
      : []),
    ...answer.skipped.map(
      ({ line, text, reason }) => `Skipped “${text}”${isCut ? "" : ` on line ${line}`}: ${reason}.`,
    ),
    ...(answer.notes ?? []),
  ];
  const found = `${plural(words.length, "word")}${words.length ? ": " : ""}${examples.join(", ")}`;
  const headline = make("b", "", words.length > EXAMPLES ? `${found}…` : found);
  return { words, report: [headline, ...notes.map((note) => make("p", "muted", note))] };
}

/** One character for each byte, as `btoa` wants it. @param {Blob} blob */
async function bytesOf(blob) {
  const buffer = await blob.arrayBuffer().catch(() => {
    throw new Refusal("bad_word", "That file cannot be opened. Choose it again.");
  });
  let bytes = "";
  for (let at = 0; at < buffer.byteLength; at += 8192) {
    bytes += String.fromCharCode(...new Uint8Array(buffer.slice(at, at + 8192)));
  }
  return bytes;
}

/** The first line, which may be a heading, and a random choice of the others. @param {string} bytes */
async function someLines(bytes) {
  // UTF-16 cannot be cut at a newline byte.
  const wide = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[bytes.slice(0, 2)];
  const text = wide && new TextDecoder(wide).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  const [first, ...rest] = (text ? await bytesOf(new Blob([text])) : bytes).split(/\r\n?|\n/);
  const lines = sample(rest, BYTES_BEFORE_BASE64 - first.length, (line) => line.length + 1);
  if (!lines.some(Boolean) || /^(\xef\xbb\xbf)?\s*[[{]/.test(first)) {
    throw new Refusal("bad_word", `A list over ${BYTES_BEFORE_BASE64 >> 10} KB must be plain text, one entry a line.`);
  }
  return [first, ...lines].join("\n");
}

/**
 * As many random items as a list may have and the budget allows, in their own order.
 * @param {string[]} items @param {number} budget @param {(item: string) => number} cost
 */
function sample(items, budget, cost) {
  const order = Uint32Array.from(items.keys());
  let count = 0;
  for (let left = budget; count < Math.min(items.length, LIST_ENTRIES); count++) {
    const pick = count + Math.floor(Math.random() * (items.length - count));
    [order[count], order[pick]] = [order[pick], order[count]];
    left -= cost(items[order[count]]);
    if (left < 0) break;
  }
  return Array.from(order.slice(0, count).sort(), (index) => items[index]);
}

/** @param {string} otherId the source that gives way @param {number} delay */
function changed(otherId, delay) {
  field(otherId).value = "";
  reading = null;
  $("word-report").replaceChildren();
  $("setup-error").replaceChildren();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => attempt(chosenWords(), (text) => $("setup-error").replaceChildren(text)), delay);
}

$("pasted").oninput = () => changed("word-file", TYPING_PAUSE_MS);
$("word-file").onchange = () => changed("pasted", 0);
