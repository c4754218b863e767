/** Sending one word to a friend, who plays it when they like. */

import { $, field, finishDialog, onSubmit, openDialog } from "../base/dom.js";
import { writeEntry } from "../base/entries.js";
import { Refusal } from "../base/protocol.js";
import { t } from "../base/sentences.js";
import { seatedIdentity } from "../base/session.js";
import { sendChallenge } from "./share.js";

let sender = "";

/** @param {string} identity @param {string} title */
export function sendWord(identity, title = t("send.title")) {
  sender = identity;
  $("send-title").textContent = title;
  $("send-error").textContent = "";
  openDialog("send");
}

/** @param {string} name of the friend whose word was just played */
export const sendWordBack = (name) => sendWord(seatedIdentity() ?? "", t("send.back_to", { name }));

async function send() {
  const entry = writeEntry({ word: field("sent-word").value, hint: field("sent-hint").value });
  try {
    await sendChallenge(sender, { words: [entry], settings: { hint_at: "start" } });
  } catch (error) {
    // The server speaks of an entry in a list, and here there is only a word.
    if (error instanceof Refusal && error.params.why) error.message = t(String(error.params.why), error.params);
    throw error;
  }
}

onSubmit("send-form", () => finishDialog("send", send));
$("send-form").oninput = () => $("send-error").replaceChildren();
// The friend may be the next to hold this device.
$("send").addEventListener("close", () => /** @type {HTMLFormElement} */ ($("send-form")).reset());
