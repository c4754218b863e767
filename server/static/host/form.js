/** The settings form. It is built from the server's description of the settings, and shows only what applies. */

import { $, all, button, finishDialog, make, onSubmit, openDialog } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { applies } from "../base/settings.js";
import { hintLanguageOptions, languageOptions, packOptions } from "../home/packs.js";
import { control, segments } from "./fields.js";
import { chosenWords, keepList, openList, setListLanguage } from "./wordlist.js";

/**
 * @import { Control, Question } from "./fields.js"
 * @import { Settings, Value } from "../base/messages.js"
 * @import { Info } from "../home/packs.js"
 * @typedef {object} Form
 * @property {string} title
 * @property {() => string} button
 * @property {Question[]} rows
 * @property {string[]} first the names of the rows at first sight
 * @property {boolean} [isWide] has the words beside the other rows, where there is room
 * @property {Settings} values
 * @property {number} [roomWords] the size of the list that the room has
 * @property {boolean} [takesWords] false for someone who may not change the list
 * @property {(name: string) => boolean} [asks] false for a row that the answers so far leave out
 * @property {() => Record<string, string>} [warnings] each under the row of that name
 * @property {{label: string, act: () => Promise<unknown>}[]} [otherWays] to begin, which need no settings
 * @property {(name: string) => void} [changed]
 * @property {(count: number) => void} [listRead]
 * @property {(values: Settings, words: string[] | null) => Promise<unknown>} done
 *   `words` is a new list, the empty one for a pack, or null to keep the room's
 */

/** The choice among the packs that stands for one's own list. */
export const OWN_LIST = "";

const SIDE_BY_SIDE = ["play", "when"];

const listPanel = $("own-words");
/** @type {Map<string, Control>} */
let controls = new Map();
/** @type {Form} */
let form;

/** @param {string} name */
export const formValue = (name) => controls.get(name)?.read();

/** @param {string} name @param {Value} value */
export function setFormValue(name, value) {
  controls.get(name)?.write(value);
  showWhatApplies();
}

/** @param {Info} info @param {Form} wanted */
export function openForm(info, wanted) {
  form = wanted;
  const { rows, first, values, takesWords = true, roomWords = 0 } = form;
  const ownList = takesWords || roomWords ? [new Option(t("list.own"), OWN_LIST)] : [];
  /** @type {Record<string, HTMLElement[]>} */
  const options = {
    pack: [...ownList, ...(takesWords || !roomWords ? packOptions(info) : [])],
    language: languageOptions(info),
    hint_language: hintLanguageOptions(info),
  };
  controls = new Map(
    rows.map((row) => [row.name, SIDE_BY_SIDE.includes(row.name) ? segments(row) : control(row, options[row.name])]),
  );
  for (const { row, write } of controls.values()) write(values[row.name] ?? row.default);
  const more = [...controls.keys()].filter((name) => !first.includes(name));
  const elements = (/** @type {string[]} */ names) => names.flatMap((name) => controls.get(name)?.element ?? []);
  $("main-settings").replaceChildren(...elements(first));
  $("more-settings").replaceChildren(...elements(more));
  $("help-pack").textContent = t("list.or_pack");
  controls.get("pack")?.element.classList.add("words");
  controls.get("pack")?.element.after(listPanel);
  $("setup").classList.toggle("two-columns", Boolean(form.isWide));
  openList(roomWords, String(formValue("language")), (count) => form.listRead?.(count));
  showWhatApplies();
  $("more").removeAttribute("open");
  $("setup-title").textContent = form.title;
  $("other-ways").replaceChildren(...(form.otherWays ?? []).map(otherWay));
  $("setup-error").textContent = "";
  openDialog("setup");
  $("setup-go").focus({ preventScroll: true });
  $("setup").scrollTop = 0;
}

/** @param {string} name */
const readValue = (name) =>
  name === "own_words" ? formValue("pack") === OWN_LIST : (formValue(name) ?? form.values[name]);
/** @param {string} name */
const isAsked = (name) => form.asks?.(name) !== false && applies(name, form.rows, readValue);

function showWhatApplies() {
  // Disabled too, so that a bad value which nobody can see does not block the form.
  for (const [name, { element }] of controls) {
    for (const attribute of ["hidden", "disabled"]) element.toggleAttribute(attribute, !isAsked(name));
  }
  for (const old of all("#setup fieldset > .warning")) old.remove();
  for (const [name, text] of Object.entries(form.warnings?.() ?? {})) {
    controls.get(name)?.element.append(make("p", "warning", text));
  }
  $("setup-go").textContent = form.button();
  listPanel.toggleAttribute("hidden", formValue("pack") !== OWN_LIST || form.takesWords === false);
}

/** A new list, the empty one for a pack, or null to keep the room's. */
async function wordsToPlay() {
  if (formValue("pack") !== OWN_LIST) return [];
  return listPanel.hidden ? null : chosenWords();
}

async function submit() {
  // The list comes first, since reading it may change a value.
  const words = await wordsToPlay();
  const applying = [...controls].filter(([name]) => isAsked(name));
  const values = Object.fromEntries(applying.map(([name, { read }]) => [name, read()]));
  // The pack of an earlier game must not lend its language to a new list.
  if (words?.length) values.pack = controls.get("pack")?.row.default ?? "";
  else if (!words) delete values.pack;
  await form.done(values, words);
  if (words?.length) keepList(words);
}

/** @param {NonNullable<Form["otherWays"]>[number]} way */
const otherWay = ({ label, act }) => button("small", () => finishDialog("setup", act), label);

onSubmit("setup-form", () => finishDialog("setup", submit));

$("setup-form").addEventListener("change", ({ target }) => {
  const [name] = [...controls].find(([, { element }]) => element.contains(/** @type {Node} */ (target))) ?? [];
  if (!name) return;
  if (name === "language") setListLanguage(String(formValue(name)));
  form.changed?.(name);
  showWhatApplies();
});
$("setup-form").addEventListener("input", () => $("setup-error").replaceChildren());

$("more").ontoggle = () => {
  const isPointingAtFault = $("more").querySelector(":invalid");
  if ($("more").hasAttribute("open") && !isPointingAtFault) $("more").scrollIntoView({ block: "start" });
};

// A browser cannot point at a bad value inside a closed section.
$("setup-form").addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);
