/** The first screen, and the ways to begin a game. */

import { $, attempt, field } from "../base/dom.js";
import { browser } from "../base/memory.js";
import { t } from "../base/sentences.js";
import { enter, localDate } from "../base/session.js";
import { setUpLesson, setUpRoom, setUpSolo } from "../host/setup.js";
import { complain, showEntry, takeName, typedName } from "./entry.js";
import { ownLanguagePack, packOptions, packTitle, serverInfo } from "./packs.js";
import { startRoomList } from "./roomlist.js";

/** @param {string} why the reason for being back here */
export async function showHome(why = "") {
  // Unseen until it has its final shape, so that nothing moves under a finger.
  $("home").classList.add("loading");
  await showEntry(why);
  $("home").classList.remove("loading");
  if (!typedName() && !$("seats").children.length) $("name").focus();
  startRoomList();
  attempt(offerDailyPacks(), () => {});
}

async function offerDailyPacks() {
  const info = await serverInfo();
  const kept = info.packs.find(({ name }) => name === browser.get("daily"));
  const pack = (kept ?? ownLanguagePack(info))?.name ?? "english";
  $("daily-pack").replaceChildren(...packOptions(info));
  field("daily-pack").value = pack;
  $("daily-title").textContent = packTitle(info, pack);
  return pack;
}

async function playDaily() {
  const identity = typedName() && takeName();
  const settings = { pack: await offerDailyPacks(), picture: browser.get("solo")?.picture };
  await enter("create", { name: identity || t("home.no_name"), identity, watch: false, daily: localDate(), settings });
}

/** @param {string} id @param {() => Promise<unknown>} begin */
function onChoice(id, begin) {
  let isBusy = false;
  $(id).onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    await attempt(begin(), complain);
    isBusy = false;
  };
}

onChoice("solo", async () => takeName() && setUpSolo(typedName()));
onChoice("create", async () => takeName() && setUpRoom(typedName()));
onChoice("lesson", async () => takeName() && setUpLesson(typedName()));
onChoice("play-daily", playDaily);
$("daily-pack").onchange = () => {
  browser.set("daily", field("daily-pack").value);
  attempt(offerDailyPacks());
};
