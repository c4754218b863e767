/** Connects the session to the two screens. */

import { $, all, raiseToast } from "./base/dom.js";
import { loadSentences } from "./base/locale.js";
import { begin } from "./base/session.js";
import { forgetOutage, showHome } from "./home/home.js";
import { followLesson } from "./host/lesson.js";
import { showChat } from "./room/feed.js";
import { hideRoom, showProgress, showRoom } from "./room/room.js";

for (const button of all("[data-close]")) button.addEventListener("click", () => button.closest("dialog")?.close());
// Closing does not bubble.
document.addEventListener("close", raiseToast, true);

/** @param {"home" | "room"} id */
function switchTo(id) {
  if (!$(id).hidden) return;
  for (const screen of all("main")) screen.hidden = screen.id !== id;
  for (const open of document.querySelectorAll("dialog")) open.close();
  // What the form had to say about a list must still be read in the room.
  if (id === "home") $("toast").replaceChildren();
  scrollTo(0, 0);
}

/** @type {import("./base/session.js").Screens} */
const screens = {
  room(state, me, isFirst) {
    switchTo("room");
    followLesson(state, me, isFirst);
    showRoom(state, me, isFirst);
  },
  home(why) {
    switchTo("home");
    followLesson(null);
    hideRoom();
    showHome(why);
  },
  progress: showProgress,
  chat: showChat,
  online(isOnline) {
    $("offline").hidden = isOnline;
    if (isOnline) forgetOutage();
  },
};

loadSentences().then(() => begin(screens));
