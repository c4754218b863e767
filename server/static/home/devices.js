/** Being the same player on another device: showing one's key, and taking one. */

import { $, dialog, field, openDialog, toast } from "../base/dom.js";
import { adopt, displacedBy, tokenFor } from "../base/identities.js";
import { readKey, writeKey } from "../base/player-key.js";
import { Refusal } from "../base/protocol.js";
import { confirm } from "../base/question.js";
import { t } from "../base/sentences.js";
import { seatedIdentity } from "../base/session.js";
import { exportLists, savedLists } from "../host/savedlists.js";
import { linkCard } from "./link-card.js";

/** The key itself takes one more tap, since the screen may be on a projector. @param {string} name */
export function showDevices(name) {
  $("key-warning").textContent = name && t("device.warning", { name });
  $("show-key").hidden = $("key-about").hidden = false;
  $("show-key").onclick = () => (name ? showKey(name) : toast(t("home.name_first")));
  $("use-key").hidden = seatedIdentity() !== null;
  $("take-lists").hidden = savedLists().length === 0;
  openDialog("devices");
}

/** @param {string} name */
async function showKey(name) {
  const { card } = await linkCard(`key=${writeKey({ name, token: tokenFor(name) })}`);
  if (!dialog("devices").open) return;
  $("show-key").hidden = $("key-about").hidden = $("use-key").hidden = true;
  $("own-key").replaceChildren(card);
}

/**
 * Asks before anything is kept or sent, since anybody can make a link that holds a key.
 * @param {string} text @param {() => Promise<unknown>} redraw
 */
export async function offerKey(text, redraw) {
  const player = readKey(text);
  if (!player) throw new Refusal("bad_key", t("device.bad_key"));
  const { name } = player;
  const other = displacedBy(player);
  const effects = [t("device.effect"), other ? t("device.earlier_kept", { name, other }) : ""];
  const act = async () => {
    adopt(player);
    dialog("devices").close();
    await redraw();
    toast(t("device.done", { name }));
  };
  confirm(t("device.question", { name }), effects.join(" "), [
    { label: t("device.accept", { name }), act, look: "primary" },
  ]);
}

$("take-lists").onclick = exportLists;
$("devices").addEventListener("close", () => {
  $("own-key").replaceChildren();
  field("pasted-key").value = "";
});
