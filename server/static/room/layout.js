/**
 * Fits the room to the window, so that it never scrolls in play. The styles in layout/ place the parts.
 * It measures the visual viewport, since media queries do not see an on-screen keyboard.
 */

import { $, all } from "../base/dom.js";
import { noticeChanges } from "../base/taps.js";
import { shapeOf, stripLength } from "./geometry.js";
import { arrangeKeys } from "./keys.js";
import { arrangeTiles } from "./tiles.js";

const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52, 0.45];
const COMFORTABLE_TEXT_PX = 10.5;

/** With it, Android's Back closes a sheet as it does a dialog, and does not leave the room. @type {CloseWatcher | undefined} */
let backButton;

export function refit() {
  const room = $("room");
  if (room.hidden) return;
  const { height = innerHeight, scale = 1, offsetTop = 0 } = window.visualViewport ?? {};
  // Zooming in also shrinks the visual viewport, and that must not change the layout.
  const size = { width: innerWidth, height: Math.round(height * scale) };
  const { shape, isShort, isCramped } = shapeOf(size);
  const isWatchedFromAfar = shape === "wide" && room.classList.contains("watching");
  document.documentElement.classList.toggle("projector", isWatchedFromAfar);
  room.style.setProperty("--height", `${size.height}px`);
  room.style.top = `${scale > 1.01 ? 0 : offsetTop}px`;
  room.dataset.shape = shape;
  room.classList.toggle("short", isShort);
  room.classList.toggle("cramped", isCramped);
  if (shape === "wide" && !(isWatchedFromAfar && room.dataset.sheet === "talk")) delete room.dataset.sheet;
  const isStrip = shape !== "wide" && room.dataset.phase !== "lobby" && room.dataset.sheet !== "people";
  $("people").classList.toggle("strip", isStrip);
  const { rows, chips } = stripLength(size, room.classList.contains("keyed"));
  keepFirst($("boards"), isStrip ? rows : Infinity);
  keepFirst($("players"), isStrip ? chips : Infinity);
  arrangeKeys();
  arrangeTiles();
  fitShow();
  for (const list of [$("boards"), $("players")]) shrinkToFit(list, isWatchedFromAfar ? SCALES : [1]);
  noticeChanges();
}

/** @param {HTMLElement} list whose rows have a `data-priority`, from 0 @param {number} count */
function keepFirst(list, count) {
  for (const row of childrenOf(list)) row.classList.toggle("spare", Number(row.dataset.priority) >= count);
}

/** The picture gives way first, then the size of the text, and then all but the word, its hint and the lives. */
function fitShow() {
  const show = $("show");
  const textPx = Number.parseFloat(getComputedStyle($("stage")).fontSize);
  /** @param {string} look @param {number[]} scales */
  const fits = (look, scales) => {
    show.className = look;
    return shrinkToFit(show, scales);
  };
  const comfortable = SCALES.filter((scale) => scale * textPx >= COMFORTABLE_TEXT_PX);
  if (!fits("", [1]) && !fits("pictureless", comfortable)) fits("pictureless bare", SCALES);
}

/** By offsets, which an animation does not change. @param {HTMLElement} box @param {number[]} scales */
function shrinkToFit(box, scales) {
  return scales.some((scale) => {
    box.style.setProperty("--scale", String(scale));
    return childrenOf(box).every((part) => part.offsetTop + part.offsetHeight <= box.clientHeight + 1);
  });
}

/** @param {HTMLElement} box */
const childrenOf = (box) => /** @type {HTMLElement[]} */ ([...box.children]);

/** Where there is no room beside the game, the chat or the lists take the place of the keys. @param {"talk" | "people"} name */
export function openSheet(name) {
  $("room").dataset.sheet = name;
  if ("CloseWatcher" in window) backButton ??= Object.assign(new CloseWatcher(), { onclose: closeSheet });
  refit();
}

export function closeSheet() {
  backButton?.destroy();
  backButton = undefined;
  delete $("room").dataset.sheet;
  refit();
}

for (const button of all("[data-close-sheet]")) {
  button.onclick = () => {
    closeSheet();
    $("status").focus();
  };
}
$("show-people").onclick = () => openSheet("people");
addEventListener("resize", refit);
for (const change of ["resize", "scroll"]) window.visualViewport?.addEventListener(change, refit);
// For what changes between states, such as a line that arrives later. A frame later, since fitting resizes them too.
const resizes = new ResizeObserver(() => requestAnimationFrame(refit));
for (const id of ["show", "controls"]) resizes.observe($(id));
