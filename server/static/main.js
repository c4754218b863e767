/** Connects the session to the two screens. */

import { $, all } from "./dom.js";
import { showChat } from "./feed.js";
import { showHome } from "./home.js";
import { hideRoom, showRoom } from "./room.js";
import { begin } from "./session.js";

for (const button of all("[data-close]")) button.addEventListener("click", () => button.closest("dialog")?.close());

/** @param {"home" | "room"} id */
function switchTo(id) {
  if (!$(id).hidden) return;
  for (const screen of all("main")) screen.hidden = screen.id !== id;
  for (const open of document.querySelectorAll("dialog")) open.close();
  scrollTo(0, 0);
}

begin({
  room(state, me, isFirst) {
    switchTo("room");
    showRoom(state, me, isFirst);
  },
  home(why) {
    switchTo("home");
    hideRoom();
    showHome(why);
  },
  chat: showChat,
  online(isOnline) {
    $("offline").hidden = isOnline;
  },
});
