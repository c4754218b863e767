/** What stands after the # in the page's address: a room's code, `daily=PACK`, or `key=KEY`. */

import { readCode } from "./codes.js";

/** @import { Seat } from "./memory.js" */

const NAMED = /^#(daily|key)\b=?(.*)/;

/** @param {"daily" | "key"} name @returns {string | null} */
function linked(name) {
  const [, found, value] = location.hash.match(NAMED) ?? [];
  return found === name ? value : null;
}

export const linkedRoom = () => (NAMED.test(location.hash) ? "" : readCode(location.hash));
/** Null unless the address is the daily word's. It is "" if that names no pack. */
export const linkedDaily = () => linked("daily");
export const clearAddress = () => history.replaceState(null, "", location.pathname);
/** The server's link, as this device reaches it. */
export const ownLink = () => new URL(".", location.href).href;
export const socketAddress = () => new URL("ws", location.href).href.replace(/^http/, "ws");

/** A key is a secret, so it leaves the address as soon as it is read. */
export function takeLinkedKey() {
  const key = linked("key");
  if (key !== null) clearAddress();
  return key;
}

/** @param {Seat} seat */
export const isAddressOf = ({ room, daily }) => (daily ? linkedDaily() === daily : linkedRoom() === room);

/** @param {Seat} seat */
export function showAddress(seat) {
  if (isAddressOf(seat)) return;
  // Going back to another spelling of the daily word's address would only open it again.
  const how = linkedDaily() === null ? "pushState" : "replaceState";
  history[how](null, "", seat.daily ? `#daily=${seat.daily}` : `#${seat.room}`);
}
