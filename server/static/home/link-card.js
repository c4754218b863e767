/** A link to pass on, as a QR code and as text to copy. */

import { ownLink } from "../base/address.js";
import { ask } from "../base/connection.js";
import { copy } from "../base/copying.js";
import { button, make } from "../base/dom.js";
import { qrPicture } from "../base/qr.js";
import { t } from "../base/sentences.js";

/** @import { Invite } from "../base/messages.js" */

/** @param {string} fragment what follows the # */
export const loadLink = (fragment) => ask("invite", { via: ownLink(), fragment });

/** Why a link will not work from home, or "". @param {Invite} invite */
export const reachWarning = ({ link, lan }) => (link === null ? t("invite.no_link") : lan ? t("invite.lan") : "");

/**
 * Without the server's answer, it shows the link by which this device came.
 * @param {string} fragment @param {(link: string, shown: Element) => HTMLElement[]} moreButtons
 */
export async function linkCard(fragment, moreButtons = () => []) {
  const invite = await loadLink(fragment).catch(() => null);
  const link = invite?.link ?? `${ownLink()}#${fragment}`;
  const [server, ...rest] = link.split(/(?=#)/);
  const shown = make("p", { className: "link", translate: false }, server, make("wbr", ""), ...rest);
  const copyButton = button("primary", () => copy(link, shown), t("invite.copy"));
  const buttons = make("div", "row wrap unprinted", copyButton, ...moreButtons(link, shown));
  const card = make("div", "link-card stack", invite?.qr.length ? qrPicture(invite.qr) : "", buttons, shown);
  return { card, warning: invite ? reachWarning(invite) : "" };
}
