/** One's own word list in the settings form: pasted, from a file, or saved on an earlier day. */

import { dateAndTimeNow } from "../base/dates.js";
import { $, attempt, field, make, toast } from "../base/dom.js";
import { Refusal, TITLE_CHARS } from "../base/protocol.js";
import { t, translate } from "../base/sentences.js";
import { drawPickers } from "./preview.js";
import { exportLists, forgetList, importLists, savedLists, saveList } from "./savedlists.js";
import { readWords } from "./upload.js";
import { openTable } from "./wordtable.js";

/**
 * @import { Choice, Reading } from "./upload.js"
 * @typedef {object} Draft The list in the form. A file or a saved list comes before the pasted text.
 * @property {string} text
 * @property {File} [file]
 * @property {{name: string, words: string[]}} [saved]
 * @property {Choice} choice how the reading was corrected
 * @property {Reading} [reading]
 * @property {string[]} [mended] the entries, once the table has been changed
 * @property {string} [name] the one that was typed for it
 */

const TYPING_PAUSE_MS = 600;
// The pickers say these themselves.
const SAID_BY_PICKERS = /^note\.(guessed_|every_cell|sheet$)/;

/** @type {Draft} */
let draft = { text: "", choice: {} };
/** A list that was cancelled while the room had one. @type {Draft | null} */
let cancelled = null;
/** @type {Promise<Reading> | null} */
let pending = null;
let roomWords = 0;
let language = "auto";
let typingTimer = 0;
/** @type {(count: number) => void} */
let onCounted;

const hasSource = () => Boolean(draft.file || draft.saved || draft.text.trim());
const entries = () => draft.mended ?? draft.saved?.words ?? draft.reading?.words;
const showList = (/** @type {boolean} */ isShown) => $("list-text").toggleAttribute("open", isShown);

/**
 * A list that was left in the form is still there, but hidden, since the screen may be on a projector.
 * If the room has a list, the one that was left is set aside, or the next Save would put it in play.
 * @param {number} inRoom @param {string} letters @param {typeof onCounted} counted
 */
export function openList(inRoom, letters, counted) {
  roomWords = inRoom;
  language = letters;
  onCounted = counted;
  if (roomWords && hasSource()) {
    cancelled = draft;
    draft = { text: "", choice: {} };
  }
  showList(!hasSource() && !roomWords);
  useDraft(draft);
}

/** @param {string} letters */
export function setListLanguage(letters) {
  language = letters;
  if (!draft.mended) correct(draft.choice);
}

/** The entries to play, or null to keep the room's. Rejects with a Refusal if the list cannot be used. */
export async function chosenWords() {
  if (!hasSource() && roomWords) return null;
  if (!hasSource()) throw new Refusal("bad_word", t("list.missing"));
  const words = entries() ?? (await (pending ?? read())).words;
  if (!words.length) throw new Refusal("bad_word", t("list.no_words"));
  return words;
}

/** For pupils to read. It is empty for a pasted list that is known only by the time of day. */
export function listTitle() {
  const name = draft.name ?? (draft.file || draft.saved ? usualName() : "");
  return [...name.trim()].slice(0, TITLE_CHARS).join("");
}

/** The list is in play: save it under its name, and clear the form for the next. @param {string[]} words */
export function keepList(words) {
  const wanted = field("list-name").value.trim();
  const name = wanted && saveList(wanted, words, draft.saved?.name);
  if (name !== wanted) toast(name ? t("list.kept_as", { name }) : t("list.not_kept"));
  draft = { text: "", choice: {} };
  cancelled = null;
}

/** Shows a list, and has it read if it needs that. @param {Draft} chosen @param {boolean} hidesOnceRead */
function useDraft(chosen, hidesOnceRead = false, delay = 0) {
  draft = chosen;
  pending = null;
  clearTimeout(typingTimer);
  drawSource();
  if (entries() || !hasSource()) return drawEntries();
  $("word-count").textContent = t("list.checking");
  // The table that is on show is about to be replaced.
  $("mending").inert = true;
  typingTimer = setTimeout(() => attempt(read(hidesOnceRead), () => {}), delay);
}

/** @param {Choice} choice */
function correct(choice, delay = 0) {
  useDraft({ ...draft, choice, reading: undefined }, false, delay);
}

async function read(hidesOnceRead = false) {
  clearTimeout(typingTimer);
  const mine = readWords(draft.file ?? new Blob([draft.text.trimEnd()]), { ...draft.choice, language });
  pending = mine;
  try {
    const reading = await mine;
    if (mine !== pending) return reading;
    draft.reading = reading;
    drawEntries();
    if (hidesOnceRead) {
      showList(false);
      $("close-call").scrollIntoView({ block: "nearest" });
    }
    return reading;
  } catch (error) {
    if (mine === pending && error instanceof Refusal) drawRefusal(error.message);
    throw error;
  }
}

function drawSource() {
  const source = draft.file ?? draft.saved;
  const options = savedLists().map(({ name }) => new Option(name, name));
  $("kept-lists").replaceChildren(new Option(t("list.kept"), ""), ...options);
  $("kept-lists").hidden = $("export-lists").hidden = options.length === 0;
  $("forget-list").hidden = !options.some(({ value }) => value === draft.saved?.name);
  $("chosen-file").hidden = !source;
  $("file-name").textContent = source?.name ?? "";
  $("pasted").hidden = Boolean(source);
  if (field("pasted").value !== draft.text) field("pasted").value = draft.text;
  $("bring-back").hidden = !cancelled || hasSource();
  $("setup-error").replaceChildren();
  $("show-list").textContent = !hasSource() && roomWords ? t("list.replace") : t("list.show");
  $("list-text").classList.toggle("blank", !hasSource() && !roomWords);
}

function drawEntries() {
  const words = entries();
  $("list-error").replaceChildren();
  $("keeping").hidden = $("mending").hidden = !words;
  $("mending").inert = false;
  $("swap-saved").hidden = !draft.saved?.words.some((entry) => entry.includes("\t"));
  field("list-name").value = draft.name ?? usualName();
  drawPickers(draft.reading, draft.choice, hasSource() && !draft.saved, Boolean(draft.file), correct);
  drawNotes();
  drawCount();
  openTable(words ?? [], mend);
}

/** @param {string[]} words */
function mend(words) {
  draft.mended = words;
  drawCount();
}

function drawCount() {
  const count = entries()?.length;
  const without = roomWords ? t("list.in_play", { count: roomWords }) : t("list.paste");
  $("word-count").textContent = count === undefined ? without : t("words.count", { count });
  // Reading the file again would lose what was mended.
  field("reading").disabled = field("sheet").disabled = Boolean(draft.mended);
  $("undo-mending").hidden = !draft.mended;
  if (count) onCounted(count);
}

/** A note that quotes the list is shown only with the list. */
function drawNotes() {
  const { remarks = [], skipped = [] } = draft.reading ?? {};
  const notes = [...skipped, ...remarks].filter(({ key }) => !SAID_BY_PICKERS.test(key ?? ""));
  const quoting = notes.filter(({ params }) => params?.text !== undefined);
  const item = (/** @type {(typeof notes)[number]} */ note) => make("li", "", translate(note));
  const others = notes.filter((note) => !quoting.includes(note)).map(item);
  const more = quoting.length ? [make("li", "when-shut", t("list.hidden_notes", { count: quoting.length }))] : [];
  $("quoting-notes").replaceChildren(...quoting.map(item));
  $("word-notes").replaceChildren(...more, ...others);
}

/** Each sheet of a workbook is a list of its own. */
function usualName() {
  const { file, saved, reading } = draft;
  if (!file) return saved?.name ?? dateAndTimeNow();
  return file.name.replace(/\.\w+$/, "") + (reading && reading.sheets.length > 1 ? ` – ${reading.sheet}` : "");
}

/** The pickers stay if it was a correction that failed. @param {string} message */
function drawRefusal(message) {
  pending = null;
  if (!Object.values(draft.choice).some(Boolean)) drawEntries();
  drawNotes();
  $("keeping").hidden = $("mending").hidden = true;
  $("word-count").replaceChildren();
  $("list-error").textContent = message;
}

/** @param {string} name */
function useSaved(name) {
  showList(false);
  useDraft({ text: draft.text, choice: {}, saved: savedLists().find((list) => list.name === name) });
}

/** @param {File} file */
async function useFile(file) {
  const names = await importLists(file);
  if (!names.length) return useDraft({ text: draft.text, choice: {}, file }, true);
  toast(t("list.imported", { count: names.length }));
  useSaved(names[0]);
}

$("pasted").addEventListener("input", (event) => {
  // Whoever types is still writing the list. Whoever pastes it into an empty box has finished.
  const isWhole = !hasSource() && /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
  const { choice, name } = hasSource() ? draft : { choice: {}, name: undefined };
  useDraft({ text: field("pasted").value, choice, name }, isWhole, isWhole ? 0 : TYPING_PAUSE_MS);
});
$("separator").oninput = () =>
  correct({ ...draft.choice, columns: undefined, separator: field("separator").value }, TYPING_PAUSE_MS);
$("list-name").oninput = () => {
  draft.name = field("list-name").value;
};
// Enter in one of these would send the whole form.
for (const id of ["separator", "find-word"]) $(id).onkeydown = (event) => event.key !== "Enter";

$("check-columns").onclick = () => {
  showList(true);
  $("word-column").focus();
  $("preview").scrollIntoView({ block: "center" });
};
$("choose-file").onclick = () => $("word-file").click();
$("word-file").onchange = () => {
  const file = field("word-file").files?.[0];
  // So that the same file, put right, can be chosen again.
  field("word-file").value = "";
  if (file) attempt(useFile(file));
};
$("remove-file").onclick = () => {
  useDraft({ text: draft.text, choice: {} });
  showList(!hasSource() && !roomWords);
};
$("bring-back").onclick = () => cancelled && useDraft(cancelled);
$("undo-mending").onclick = () => useDraft({ ...draft, mended: undefined });
$("swap-saved").onclick = () => {
  const mended = entries()?.map((entry) => entry.split("\t").reverse().join("\t"));
  // Under a name of its own, so that the list is kept both ways round.
  useDraft({ ...draft, mended, name: `${field("list-name").value} ⇄`.replace(" ⇄ ⇄", "") });
};

$("export-lists").onclick = exportLists;
$("kept-lists").onchange = () => useSaved(field("kept-lists").value);
$("forget-list").onclick = () => {
  const name = draft.saved?.name ?? "";
  forgetList(name);
  // Its words stay in the form, so a slip is undone by playing them.
  toast(t("list.forgotten", { name }));
  drawSource();
};
