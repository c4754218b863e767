/** The countdown. It only shows the server's clock, and decides nothing. */

import { $ } from "../base/dom.js";
import { play } from "./sound.js";

const HURRY_MS = 5000;
const LONGEST_MS = 3_600_000;
let deadline = 0;
let length = 0;
let timer = 0;
let isAudible = false;

/** @param {number | null} msLeft @param {boolean} ticks whether its last seconds are heard */
export function drawClock(msLeft, ticks = false) {
  isAudible = ticks;
  clearInterval(timer);
  const isShown = msLeft !== null && msLeft <= LONGEST_MS;
  $("seconds").hidden = $("fuse").hidden = !isShown;
  if (!isShown) return;
  const ends = performance.now() + msLeft;
  // Any change in the room repeats the running clock, which must not refill the bar.
  if (Math.abs(ends - deadline) > 500 || msLeft > length) length = msLeft;
  deadline = ends;
  timer = setInterval(tick, 200);
  tick();
}

function tick() {
  const left = Math.max(0, deadline - performance.now());
  const seconds = String(Math.ceil(left / 1000));
  const isHurried = left < HURRY_MS && length > HURRY_MS;
  if ($("seconds").textContent !== seconds) {
    $("seconds").textContent = seconds;
    if (isHurried && isAudible && left) play("tick");
  }
  $("seconds").classList.toggle("hurry", isHurried);
  $("fuse").style.transform = `scaleX(${left / (length || 1)})`;
}
