/** One's own word list in the settings form: pasted, from a file, or kept from an earlier day. */

import { $, attempt, field, make, toast } from "../base/dom.js";
import { locale } from "../base/locale.js";
import { browser } from "../base/memory.js";
import { Refusal } from "../base/protocol.js";
import { t, translate } from "../base/sentences.js";
import { drawPreview } from "./preview.js";
import { readWords } from "./upload.js";

/**
 * @import { Words } from "../base/protocol.js"
 * @import { Choice } from "./upload.js"
 */

const TYPING_PAUSE_MS = 600;
// Put above a kept list that has hints, so that it is read the same way every time.
const KEPT_HEADER = "word\thint";
// The preview says this more loudly, and by the columns' names.
const CLOSE_CALL = /^note\.(guessed_|every_cell)/;

/** A file comes before the pasted text, which stays in its box. @type {File | null} */
let file = null;
/** @type {Choice} */
let choice = {};
/** @type {Promise<Words> | null} */
let reading = null;
let roomWords = 0;
let language = "auto";
let typingTimer = 0;
let wasEmpty = true;
/** @type {(count: number) => void} */
let onRead;

const keptLists = () => browser.get("lists") ?? [];
const hasSource = () => Boolean(file || field("pasted").value.trim());
const showList = (/** @type {boolean} */ isShown) => $("list-text").toggleAttribute("open", isShown);

/**
 * A list that was left in the form is still there, but hidden, since the screen may be on a projector.
 * @param {number} inRoom @param {string} letters @param {typeof onRead} read
 */
export function openList(inRoom, letters, read) {
  roomWords = inRoom;
  language = letters;
  onRead = read;
  drawKeptLists();
  showList(!hasSource() && !roomWords);
  check();
}

/** @param {string} letters */
export function setListLanguage(letters) {
  language = letters;
  check();
}

/** The entries to play, or null to keep the room's. Rejects with a Refusal if the list cannot be used. */
export async function chosenWords() {
  if (!hasSource() && roomWords) return null;
  if (!hasSource()) throw new Refusal("bad_word", t("list.missing"));
  const { words } = await (reading ?? read());
  if (!words.length) throw new Refusal("bad_word", t("list.no_words"));
  return words;
}

/** The list is in play: keep it under its name, and clear the form for the next. @param {string[]} words */
export function keepList(words) {
  const name = field("list-name").value.trim();
  const others = keptLists().filter((list) => list.name !== name);
  if (name && !browser.set("lists", [{ name, words }, ...others])) toast(t("list.not_kept"));
  use(null, "", "");
}

/** @param {File | null} chosen @param {string} text @param {string} name */
function use(chosen, text, name) {
  file = chosen;
  choice = {};
  if (field("pasted").value !== text) field("pasted").value = text;
  field("list-name").value = name;
}

/** Reads the list anew. @param {boolean} hides whether to hide it if all is well */
function check(hides = false, delay = 0) {
  reading = null;
  clearTimeout(typingTimer);
  $("chosen-file").hidden = !file;
  $("file-name").textContent = file?.name ?? "";
  $("pasted").hidden = Boolean(file);
  $("setup-error").replaceChildren();
  $("show-list").textContent = !hasSource() && roomWords ? t("list.replace") : t("list.show");
  $("list-text").classList.toggle("blank", !hasSource() && !roomWords);
  if (hasSource()) {
    $("word-count").textContent = t("list.checking");
    typingTimer = setTimeout(() => attempt(read(hides), () => {}), delay);
  } else {
    draw(null, roomWords ? t("list.in_play", { count: roomWords }) : t("list.paste"));
  }
}

async function read(hides = false) {
  clearTimeout(typingTimer);
  const mine = readWords(file ?? new Blob([field("pasted").value.trimEnd()]), { ...choice, language });
  reading = mine;
  try {
    const result = await mine;
    if (mine !== reading) return result;
    draw(result, t("words.count", { count: result.words.length }));
    if (result.words.length) onRead(result.words.length);
    if (hides) showList(!result.words.length);
    if (hides) $("close-call").scrollIntoView({ block: "nearest" });
    return result;
  } catch (error) {
    if (mine === reading && error instanceof Refusal) refuse(error.message);
    throw error;
  }
}

/** @param {Words | null} result @param {string} headline */
function draw(result, headline) {
  const notes = [...(result?.remarks ?? []), ...(result?.skipped ?? [])].filter(
    ({ key }) => !CLOSE_CALL.test(key ?? ""),
  );
  $("word-count").textContent = headline;
  $("word-notes").replaceChildren(...notes.map((note) => make("li", "", translate(note))));
  $("list-error").replaceChildren();
  $("keeping").hidden = !result?.words.length;
  if (result)
    field("list-name").value ||= new Date().toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  drawPreview(result, (correction) => {
    choice = correction;
    check();
  });
}

/** The pickers stay if it was a correction that failed. @param {string} message */
function refuse(message) {
  reading = null;
  if (!choice.columns && !choice.sheet) {
    draw(null, "");
    $("pasted").hidden = false;
  }
  $("word-count").replaceChildren();
  $("list-error").textContent = message;
}

function drawKeptLists() {
  const options = keptLists().map(({ name }) => new Option(name, name));
  $("kept-lists").replaceChildren(new Option(t("list.kept"), ""), ...options);
  $("kept-lists").hidden = options.length === 0;
  $("forget-list").hidden = true;
}

$("pasted").addEventListener("input", (event) => {
  // Whoever types is still writing the list. Whoever pastes it into an empty box has finished.
  const isWhole = wasEmpty && /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
  if (wasEmpty || file) use(null, field("pasted").value, "");
  check(isWhole, isWhole ? 0 : TYPING_PAUSE_MS);
});
$("pasted").addEventListener("beforeinput", () => {
  wasEmpty = !field("pasted").value.trim();
});

$("check-columns").onclick = () => {
  showList(true);
  $("word-column").focus();
  $("preview").scrollIntoView({ block: "center" });
};
$("choose-file").onclick = () => $("word-file").click();
$("word-file").onchange = () => {
  const chosen = field("word-file").files?.[0];
  if (!chosen) return;
  use(chosen, field("pasted").value, chosen.name.replace(/\.\w+$/, ""));
  // So that the same file, put right, can be chosen again.
  field("word-file").value = "";
  drawKeptLists();
  check(true);
};
$("remove-file").onclick = () => {
  use(null, field("pasted").value, "");
  if (!hasSource() && !roomWords) showList(true);
  check();
};

$("kept-lists").onchange = () => {
  const list = keptLists().find(({ name }) => name === field("kept-lists").value);
  $("forget-list").hidden = !list;
  if (!list) return;
  const hasHints = list.words.some((entry) => entry.includes("\t"));
  use(null, [hasHints ? KEPT_HEADER : [], list.words].flat(2).join("\n"), list.name);
  showList(false);
  check();
};
$("forget-list").onclick = () => {
  const name = field("kept-lists").value;
  browser.set(
    "lists",
    keptLists().filter((list) => list.name !== name),
  );
  // Its words stay in the form, so a slip is undone by playing them.
  toast(t("list.forgotten", { name }));
  drawKeptLists();
};
