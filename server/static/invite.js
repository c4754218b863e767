/** The room's code, link and QR code. */

import { ask } from "./connection.js";
import { copy } from "./copying.js";
import { $, all, dialog, make } from "./dom.js";
import { t } from "./sentences.js";

const QUIET_ZONE = 4;

/** @param {string} room */
export async function loadInvite(room) {
  draw(room, "", []);
  const invite = await ask("invite", { via: new URL(".", location.href).href }).catch(() => null);
  if (invite) draw(room, invite.link, invite.qr);
}

/** @param {string} room @param {string | null} link @param {string[]} qr */
function draw(room, link, qr) {
  for (const place of all(".invite")) {
    const code = make("b", room.length > 6 ? "code long" : "code", room);
    const label = make("p", "label when-open", link ? t("invite.scan") : t("invite.code"));
    const text = make("div", "", label, make("p", "label when-locked", t("summary.locked")), code);
    if (link) text.append(...linkWithCopy(link));
    if (link === null) text.append(make("p", "muted", t("invite.no_link")));
    place.replaceChildren(...(qr.length ? [picture(qr)] : []), text);
  }
}

/** @param {string} link */
function linkWithCopy(link) {
  const shown = make("p", "link", ...link.split(/(?=#|:\d)/).flatMap((part) => [part, make("wbr", "")]));
  const button = make("button", { type: "button", className: "small" }, t("invite.copy"));
  button.onclick = () => copy(link, shown);
  return [shown, button];
}

/** Dark on white in either theme, since not every camera reads the reverse. @param {string[]} rows */
function picture(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const canvas = make("canvas", { width: size, height: size });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", t("invite.qr"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "#000";
  for (const [y, row] of rows.entries()) {
    for (const [x, dot] of [...row].entries()) if (dot === "1") pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
  }
  return canvas;
}

$("show-invite").onclick = () => dialog("invitation").showModal();
