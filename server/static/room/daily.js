/** The daily word's result, to share, and the time to the next one. */

import { canShare, copy, share } from "../base/copying.js";
import { $ } from "../base/dom.js";
import { t, translate } from "../base/sentences.js";

/** @import { State } from "../base/messages.js" */

const MINUTE_MS = 60_000;
let timer = 0;

/** @param {State["daily"]} daily @param {string} [packTitle] */
export function drawDaily(daily, packTitle) {
  clearInterval(timer);
  for (const id of ["daily-card", "share"]) $(id).hidden = !daily?.share;
  $("room").classList.toggle("with-daily", Boolean(daily?.share));
  if (!daily?.share) return;
  const { params } = daily.share;
  $("daily-result").textContent = translate({ ...daily.share, params: { ...params, pack: packTitle || params.pack } });
  $("share").textContent = canShare ? t("daily.share_result") : t("daily.copy_result");
  const midnight = new Date(`${daily.date}T00:00`);
  midnight.setDate(midnight.getDate() + 1);
  timer = setInterval(drawWait, MINUTE_MS / 6, midnight);
  drawWait(midnight);
}

/** @param {Date} midnight */
function drawWait(midnight) {
  const wait = Math.ceil((midnight.getTime() - Date.now()) / MINUTE_MS);
  $("daily-next").textContent =
    wait > 0 ? t("daily.next", { hours: Math.floor(wait / 60), minutes: wait % 60 }) : t("daily.next_is_ready");
}

$("share").onclick = () => {
  const text = $("daily-result").textContent ?? "";
  if (canShare) share({ text }, $("daily-result"));
  else copy(text, $("daily-result"));
};
