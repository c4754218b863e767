/** Leaving words on the server as a challenge, and passing on its link. */

import { askAside } from "../base/aside.js";
import { canShare, share } from "../base/copying.js";
import { dayOf } from "../base/dates.js";
import { $, button, make, openDialog } from "../base/dom.js";
import { isSameName, tokenFor } from "../base/identities.js";
import { browser } from "../base/memory.js";
import { joinFacts, t } from "../base/sentences.js";
import { showDevices } from "./devices.js";
import { linkCard } from "./link-card.js";

/**
 * @import { ChallengeRow, Settings } from "../base/messages.js"
 * @typedef {Pick<ChallengeRow, "code" | "title" | "words" | "expires" | "lesson">} Shared
 */

/**
 * Rejects with a Refusal. Resolves once the link is on show.
 * @param {string} identity
 * @param {{words: string[], settings: Settings, title?: string, days?: number}} challenge
 * @param {string[]} warnings those that no form has given
 */
export async function sendChallenge(identity, challenge, warnings = []) {
  const { code, expires } = await askAside("challenge", { ...challenge, name: identity, token: tokenFor(identity) });
  browser.set("senders", [identity, ...(browser.get("senders") ?? []).filter((name) => !isSameName(name, identity))]);
  $("show-reports").hidden = false;
  const { title = "", words, settings } = challenge;
  await showLink({ code, expires, title, words: words.length, lesson: Boolean(settings.lesson) }, identity, warnings);
}

/** @param {Shared} challenge @param {string} identity @param {string[]} warnings */
export async function showLink({ code, title, words, expires, lesson }, identity, warnings = []) {
  const text = title || t("send.message");
  const { card, warning } = await linkCard(code, (url, shown) => [
    ...(canShare ? [button("", () => share({ text, url }, shown), t("invite.share"))] : []),
    ...(lesson ? [button("", () => print(), t("invite.print"))] : []),
  ]);
  const facts = [words > 1 && t("words.count", { count: words }), t("challenge.open_until", { date: dayOf(expires) })];
  $("share-title").textContent = title || (lesson ? t("homework.title") : t("send.ready"));
  $("share-facts").textContent = joinFacts(facts);
  $("share-card").replaceChildren(card);
  $("share-notes").replaceChildren(
    ...[warning, ...warnings].map((note) => make("p", "warning", note)),
    make("small", "", t("challenge.where", { list: "reports.title" }), lesson ? ` ${t("homework.keep_key")}` : ""),
  );
  $("keep-key").hidden = !lesson;
  $("keep-key").onclick = () => showDevices(identity);
  openDialog("share-link");
  // While it is open, it is all that gets printed.
  document.documentElement.classList.add("sharing");
}

$("share-link").addEventListener("close", () => document.documentElement.classList.remove("sharing"));
