/** The room's code, link and QR code. */

import { ask } from "./connection.js";
import { $, all, dialog, make } from "./dom.js";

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
    const text = make("div", "", make("p", "label", link ? "Scan, or join with" : "Room code"), code);
    if (link) text.append(...linkWithCopy(link));
    if (link === null) text.append(make("p", "muted", "This server has no address that works from other devices."));
    place.replaceChildren(...(qr.length ? [picture(qr)] : []), text);
  }
}

/** @param {string} link */
function linkWithCopy(link) {
  const shown = make("p", "link", ...link.split(/(?=#|:\d)/).flatMap((part) => [part, make("wbr", "")]));
  const copy = make("button", { type: "button", className: "small" }, "Copy link");
  copy.onclick = () => {
    // The clipboard API is withheld over plain http; this older way is not.
    getSelection()?.selectAllChildren(shown);
    if (!document.execCommand("copy")) return;
    getSelection()?.removeAllRanges();
    copy.textContent = "Copied";
    setTimeout(() => copy.replaceChildren("Copy link"), 2000);
  };
  return [shown, copy];
}

/** Dark on white in either theme, since not every camera reads the reverse. @param {string[]} rows */
function picture(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const canvas = make("canvas", { width: size, height: size });
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "QR code of the room's link");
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
