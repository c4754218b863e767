/** The room's code, link and QR code. */

import { ownLink } from "../base/address.js";
import { ask } from "../base/connection.js";
import { copy } from "../base/copying.js";
import { $, all, button, make, openDialog } from "../base/dom.js";
import { qrPicture } from "../base/qr.js";
import { t } from "../base/sentences.js";

const LISTED_CODE_CHARS = 4;
let invitedTo = "";

/** @param {string} room */
export async function loadInvite(room) {
  if (room !== invitedTo) draw(room, "", []);
  invitedTo = room;
  const invite = await ask("invite", { via: ownLink() }).catch(() => null);
  if (invite) draw(room, invite.link, invite.qr);
}

/** @param {string} room @param {string | null} link @param {string[]} qr */
function draw(room, link, qr) {
  const isLong = room.length > LISTED_CODE_CHARS;
  for (const code of all("[data-code]")) code.textContent = room;
  $("show-invite").classList.toggle("long", isLong);
  for (const place of all(".invite")) {
    const code = make("bdi", isLong ? "code long" : "code", room);
    const label = make("p", "label when-open", link ? t("invite.scan") : t("invite.code"));
    const text = make("div", "", label, make("p", "label when-locked", t("summary.locked")), code);
    if (link) text.append(...linkWithCopy(link));
    if (link === null) text.append(make("p", "muted", t("invite.no_link")));
    place.replaceChildren(...(qr.length ? [qrPicture(qr)] : []), text);
  }
}

/** @param {string} link */
function linkWithCopy(link) {
  const shown = make("bdi", "link", ...link.split(/(?=#|:\d)/).flatMap((part) => [part, make("wbr", "")]));
  return [shown, button("small", () => copy(link, shown), t("invite.copy"))];
}

$("show-invite").onclick = () => openDialog("invitation");
