/**
 * A control that has just appeared, been uncovered, moved or changed its meaning takes no tap, anywhere on the page.
 * The tap was aimed at whatever was there before: it is the second half of a double tap, or came a moment late.
 *
 * A control's meaning is its text, and its `data-about` where the same words may act on something else.
 */

const SETTLE_MS = 400;
const NUDGE_PX = 12;
const CONTROLS = "button, a, summary, select, input[type=checkbox], input[type=radio]";

/** @type {WeakMap<Element, {x: number, y: number, meaning: string, timer: number}>} */
const lastSeen = new WeakMap();

/** Whether the player has had time to see this control where it is. @param {Element} control */
export const isSettled = (control) => lastSeen.has(control) && !control.hasAttribute("data-fresh");

/** By offsets, which neither scrolling nor an animation changes. @param {HTMLElement} control */
function placeOf(control) {
  // It sticks to the dialog's edge, so there the offsets are what scrolling changes.
  if (control.closest("dialog footer")) return control.getBoundingClientRect();
  const place = { x: 0, y: 0 };
  for (let box = control; box; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop;
  }
  return place;
}

export function noticeChanges() {
  const changed = [];
  const isCovered = document.querySelector("dialog[open]") !== null;
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(CONTROLS))) {
    if (!control.offsetWidth || (isCovered && !control.closest("dialog"))) {
      lastSeen.delete(control);
      continue;
    }
    const before = lastSeen.get(control);
    const meaning = `${control.dataset.about} ${control.textContent}`;
    const { x, y } = placeOf(control);
    const now = { x, y, meaning, timer: before?.timer ?? 0 };
    lastSeen.set(control, now);
    if (before?.meaning !== meaning || Math.hypot(x - before.x, y - before.y) > NUDGE_PX) {
      changed.push({ control, now, isRepurposed: before && before.meaning !== meaning });
    }
  }
  // Apart from the measuring, so that the page is laid out once.
  for (const { control, now, isRepurposed } of changed) {
    clearTimeout(now.timer);
    control.setAttribute("data-fresh", isRepurposed ? "repurposed" : "");
    now.timer = setTimeout(() => control.removeAttribute("data-fresh"), SETTLE_MS);
  }
}

// The focus stays on a button whose meaning changes, so a second or a held Enter is a double tap too.
addEventListener("keydown", (press) => {
  const button = /** @type {Element} */ (press.target).closest?.("button");
  const isPress = press.key === "Enter" || press.key === " ";
  if (button && isPress && (press.repeat || button.dataset.fresh === "repurposed")) press.preventDefault();
});

const attributeFilter = ["hidden", "open", "class", "data-about", "data-phase"];
new MutationObserver(noticeChanges).observe(document.body, { subtree: true, childList: true, attributeFilter });
addEventListener("resize", noticeChanges);
noticeChanges();
