/** Small helpers for the page. Text only ever enters it as text nodes. */

import { Refusal } from "./protocol.js";

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));
/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Partial<HTMLElementTagNameMap[Tag]> & {[attribute: `${string}-${string}`]: string}) | string} properties
 *   or just the class
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof properties === "string" ? { className: properties } : properties)) {
    // Firefox has properties for ARIA only since 119.
    if (name === "role" || name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  // A <bdi> holds a name or a word, which a browser's translator must leave alone.
  if (tag === "bdi") element.setAttribute("translate", "no");
  element.append(...children);
  return element;
}

/**
 * A button that submits no form.
 * @param {Parameters<typeof make<"button">>[1]} properties or just the class
 * @param {() => unknown} onclick @param {(Node | string)[]} children
 */
export function button(properties, onclick, ...children) {
  return Object.assign(make("button", properties, ...children), { type: "button", onclick });
}

/** A sentence, with the names in it set apart. @param {string} text @param {unknown[]} names */
export function withNames(text, names) {
  const patterns = names.flatMap((name) => (name ? String(name).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") : []));
  if (!patterns.length) return [text];
  const parts = text.split(new RegExp(`(${patterns.join("|")})(?!\\p{L})`, "u"));
  return parts.map((part, index) => (index % 2 ? make("bdi", "", part) : part));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only the children whose item changed, so that the rest keep their focus and do not animate again.
 * @template Item
 * @param {Element} parent @param {Item[]} items @param {(item: Item) => HTMLElement} draw
 */
export function drawList(parent, items, draw) {
  items.forEach((item, index) => {
    const old = parent.children[index];
    const key = JSON.stringify(item);
    if (old && drawnFrom.get(old) === key) return;
    const fresh = draw(item);
    const hadFocus = old?.contains(document.activeElement);
    drawnFrom.set(fresh, key);
    if (old) old.replaceWith(fresh);
    else parent.append(fresh);
    if (hadFocus) (fresh.querySelector("button") ?? fresh).focus({ preventScroll: true });
  });
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
}

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** In the order in which they were opened, which the document does not tell. @type {HTMLDialogElement[]} */
let dialogs = [];

/** The focus starts on a title that can take it, so that a second Enter presses nothing. @param {string} id */
export function openDialog(id) {
  const opened = dialog(id);
  if (!opened.open) dialogs = [...dialogs.filter((other) => other !== opened), opened];
  opened.showModal();
  opened.querySelector("h2")?.focus();
}

/** Only what is inside the topmost dialog shows above it. */
export function raiseToast() {
  const top = dialogs.filter(({ open }) => open).at(-1) ?? document.body;
  if ($("toast").parentElement !== top) top.append($("toast"));
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  raiseToast();
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("toast").replaceChildren(), 2000 + 40 * text.length);
}

/**
 * Waits for some work, and shows the reason if it is refused.
 * @param {Promise<unknown>} work @param {(text: string) => void} show
 * @returns {Promise<boolean>} whether it was done
 */
export async function attempt(work, show = toast) {
  try {
    await work;
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(error.message);
    return false;
  }
}

/**
 * Ignores a call while the last is still under way, so that a double tap does not do the work twice.
 * @template {unknown[]} Given @param {(...given: Given) => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let isBusy = false;
  return async (/** @type {Given} */ ...given) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await work(...given);
    } finally {
      isBusy = false;
    }
  };
}

/**
 * Closes a dialog once its work is done, or shows the refusal in it. Its main button is disabled meanwhile.
 * @param {string} id of a dialog that has an `ID-go` and an `ID-error` @param {() => Promise<unknown>} work
 */
export async function finishDialog(id, work) {
  const [go, error] = [field(`${id}-go`), $(`${id}-error`)];
  if (go.disabled) return;
  go.disabled = true;
  error.replaceChildren();
  try {
    if (await attempt(work(), (text) => error.replaceChildren(text))) dialog(id).close();
  } finally {
    go.disabled = false;
  }
}

/** @param {unknown} word */
export const capitalized = (word) => String(word).replace(/^./, (first) => first.toUpperCase());
