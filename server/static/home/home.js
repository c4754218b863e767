/** The first screen, and the ways to begin a game. */

import { clearAddress, linkedDaily, takeLinkedKey } from "../base/address.js";
import { readCode } from "../base/codes.js";
import { localDate } from "../base/dates.js";
import { $, all, attempt, field, oneAtATime, onSubmit } from "../base/dom.js";
import { knownToken, NAMELESS } from "../base/identities.js";
import { browser, tab } from "../base/memory.js";
import { readKey } from "../base/player-key.js";
import { seatAlone } from "../base/seats.js";
import { t } from "../base/sentences.js";
import { create, seatedIdentity } from "../base/session.js";
import { setUpLesson, setUpRoom, setUpSolo } from "../host/setup.js";
import { offerKey } from "./devices.js";
import { complain, joinRoom, showEntry, typedName, watchRoom, withName } from "./entry.js";
import { packOptions, packOrUsual, packTitle, personalSettings, serverInfo } from "./packs.js";
import { offerReports } from "./reports.js";
import { startRoomList } from "./roomlist.js";
import { sendWord } from "./send.js";

let linkedKey = takeLinkedKey();

/** @param {string} why the reason for being back here */
export async function showHome(why = "") {
  // Unseen until it has its final shape, so that nothing moves under a finger.
  $("home").classList.add("loading");
  await showEntry(why);
  const daily = linkedDaily();
  // A name that has never played here goes by the button, which asks whose a nameless streak is.
  if (daily !== null && !why) await begin(() => playDaily(knownToken(typedName()) ? typedName() : NAMELESS, daily));
  if (seatedIdentity() !== null) return;
  $("home").classList.remove("loading");
  if (daily !== null) clearAddress();
  if (!typedName() && !$("seats").children.length) $("name").focus();
  offerReports(typedName());
  startRoomList();
  attempt(offerDailyPacks(), () => {});
  if (linkedKey !== null) attempt(useKey(linkedKey), complain);
  linkedKey = null;
}

/** The server answers again, so no screen may go on saying that it does not. */
export function forgetOutage() {
  for (const error of all(".error")) if (error.textContent === t("link.unanswered")) error.replaceChildren();
  if (!$("home").hidden) attempt(offerDailyPacks(), () => {});
}

async function offerDailyPacks() {
  const info = await serverInfo();
  const pack = packOrUsual(info, browser.get("daily"));
  $("daily-pack").replaceChildren(...packOptions(info));
  field("daily-pack").value = pack;
  $("daily-title").textContent = packTitle(info, pack);
}

/** @param {string} identity which needs no name @param {string} [linkedPack] */
async function playDaily(identity, linkedPack) {
  const pack = packOrUsual(await serverInfo(), linkedPack || browser.get("daily"));
  const seat = { ...seatAlone(identity), daily: pack };
  await create(seat, { daily: localDate(), settings: { ...personalSettings(), pack } });
}

const begin = oneAtATime((/** @type {() => Promise<unknown>} */ way) => attempt(way(), complain));
/** @param {string} text */
const useKey = (text) => offerKey(text, showHome);
/** @param {(name: string) => Promise<unknown>} way */
const named = (way) => () => withName((name) => begin(() => way(name)));

$("solo").onclick = named(setUpSolo);
$("create").onclick = named(setUpRoom);
$("lesson").onclick = named(setUpLesson);
$("send-word").onclick = () => withName(sendWord);
$("play-daily").onclick = () => (typedName() ? named(playDaily)() : begin(() => playDaily(NAMELESS)));
$("daily-pack").onchange = () => {
  browser.set("daily", field("daily-pack").value);
  attempt(offerDailyPacks());
};
$("watch").onclick = () => watchRoom(readCode(field("code").value));
$("name").onchange = () => offerReports(typedName());
onSubmit("use-key", () => attempt(useKey(field("pasted-key").value)));
onSubmit("entry", () => {
  const typed = field("code").value;
  if (!readKey(typed)) return joinRoom(readCode(typed));
  // A key was pasted where a code goes. It must not stay on the screen.
  field("code").value = "";
  tab.set("code", null);
  useKey(typed);
});
