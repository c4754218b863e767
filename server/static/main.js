/** Connects the session to the two screens. */

import { $, all } from "./dom.js";
import { showChat } from "./feed.js";
import { showHome } from "./home.js";
import { followReport } from "./report.js";
import { hideRoom, showProgress, showRoom } from "./room.js";
import { loadSentences } from "./sentences.js";
import { begin } from "./session.js";

for (const button of all("[data-close]")) button.addEventListener("click", () => button.closest("dialog")?.close());

/** @param {"home" | "room"} id */
function switchTo(id) {
  if (!$(id).hidden) return;
  for (const screen of all("main")) screen.hidden = screen.id !== id;
  for (const open of document.querySelectorAll("dialog")) open.close();
  $("toast").replaceChildren();
  scrollTo(0, 0);
}

/** @type {import("./session.js").Screens} */
const screens = {
  room(state, me, isFirst) {
    switchTo("room");
    followReport(state, me.id, isFirst);
    showRoom(state, me, isFirst);
  },
  home(why) {
    switchTo("home");
    followReport(null);
    hideRoom();
    showHome(why);
  },
  progress: showProgress,
  chat: showChat,
  online(isOnline) {
    $("offline").hidden = isOnline;
  },
};

loadSentences().then(() => begin(screens));
