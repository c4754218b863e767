/** Entering a room, staying in it through reloads and lost connections, and leaving it. */

import { clearAddress, isAddressOf, showAddress } from "./address.js";
import { ask, connect, isOnline, reconnect } from "./connection.js";
import { identityOf, tokenFor } from "./identities.js";
import { tab } from "./memory.js";
import { CLOSE_KICKED, CLOSE_REPLACED, CLOSE_ROOM_CLOSED, Refusal } from "./protocol.js";
import { forgetSeat, keepSeat, namedAs } from "./seats.js";
import { t } from "./sentences.js";

/**
 * @import { Seat } from "./memory.js"
 * @import { Chatted, Player, Progress, State } from "./messages.js"
 * @typedef {object} Screens
 * @property {(state: State, me: Player, isFirst: boolean) => void} room `isFirst` after each join
 * @property {(message: Progress) => void} progress
 * @property {(line: Chatted) => void} chat
 * @property {(why?: string) => void} home
 * @property {(isOnline: boolean) => void} online
 */

const PASSING_TROUBLE = ["unavailable", "rate_limited"];

/** @type {Screens} */
let screens;
/** @type {Seat | null} */
let seat = null;
/** @type {Omit<Seat, "room">} */
let wish = { name: "", watch: false };
let playerId = "";
let version = -1;
let isLeaving = false;
let isPupil = false;

/** The name whose token is in use, or null outside a room. */
export const seatedIdentity = () => seat && identityOf(seat);

/** @param {Screens} given */
export function begin(given) {
  screens = given;
  // Whoever follows a link may be the next child at a shared tablet, so only a reload takes the seat unasked.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const held = tab.get("seat");
  // The daily word is opened afresh, since the day may have changed.
  seat = held && !held.daily && isAddressOf(held) && visit?.type !== "navigate" ? held : null;
  tab.set("seat", seat);
  addEventListener("hashchange", () => {
    tab.set("seat", null);
    location.reload();
  });
  connect({ opened, heard, closed, online: screens.online });
  if (!seat) screens.home();
}

/** @param {Omit<Seat, "room">} wanted @param {object} fields the rest of the command */
export const create = (wanted, fields) => enter("create", wanted, fields);
/** @param {Seat} wanted @param {string | null} password */
export const join = (wanted, password = null) => enter("join", wanted, { room: wanted.room, password });

/** @param {"create" | "join"} how @param {Omit<Seat, "room">} wanted @param {object} fields */
function enter(how, wanted, fields) {
  const { name, watch, identity = name } = wanted;
  wish = wanted;
  return ask(how, { ...fields, name, watch, token: tokenFor(identity) });
}

/** Rejects with a Refusal unless the server has taken the seat back. */
export async function leave() {
  if (!isOnline()) throw new Refusal("offline", t("link.cannot_leave"));
  isLeaving = true;
  try {
    await ask("leave");
    exit("", { keepsSeat: Boolean(seat?.run) });
  } catch (error) {
    // The end of a lesson may close the socket ahead of the answer.
    if (seat) throw error;
  } finally {
    isLeaving = false;
  }
}

function opened() {
  if (!seat) return;
  join(seat).catch((/** @type {Refusal} */ { code, message }) => {
    if (PASSING_TROUBLE.includes(code)) reconnect();
    else if (code === "no_such_room") exitClosedRoom();
    else if (code !== "offline") exit(message, { keepsLink: true });
  });
}

/** @param {any} message */
function heard(message) {
  if (message.type === "joined") {
    playerId = message.player;
    version = -1;
    seat = { ...wish, room: message.room };
    showAddress(seat);
  }
  if (!seat) return;
  if (message.type === "state") update(seat, message);
  if (message.type === "progress") screens.progress(message);
  if (message.type === "chat") screens.chat(message);
}

/** @param {Seat} held @param {State} state */
function update(held, state) {
  const me = state.players.find((player) => player.id === playerId);
  if (!me || state.version <= version) return;
  const isFirst = version < 0;
  version = state.version;
  isPupil = state.kind === "lesson" && state.owner !== me.id;
  seat = describe(held, state, me);
  if (isFirst || JSON.stringify(seat) !== JSON.stringify(held)) {
    tab.set("seat", seat);
    // The first screen has a button for each of these two, so it needs no way back to them.
    if (state.kind !== "daily" && state.kind !== "practice") keepSeat(seat);
  }
  screens.room(state, me, isFirst);
}

/** @param {Seat} held @param {State} state @param {Player} me @returns {Seat} */
function describe(held, { kind, owner, challenge }, me) {
  const seated = { ...namedAs(held, me.name), watch: me.role === "watcher" };
  if (kind !== "challenge" || !challenge) return { ...seated, owns: owner === me.id };
  return { ...seated, run: challenge.done || challenge.practice || challenge.mine ? "done" : "open" };
}

/** @param {number} code */
function closed(code) {
  if (code === CLOSE_KICKED) exit(t("link.kicked"));
  else if (code === CLOSE_ROOM_CLOSED && isLeaving) exit("");
  else if (code === CLOSE_ROOM_CLOSED) exitClosedRoom();
  else if (code === CLOSE_REPLACED) exit(t("link.other_tab"), { keepsLink: true, keepsSeat: true });
}

/** The first screen opens the daily word again when it finds its address. */
function exitClosedRoom() {
  if (seat?.daily) exit("", { keepsLink: true });
  else if (seat?.run) exit(t("challenge.gone"));
  else exit(isPupil ? t("lesson.over") : t("link.room_closed"));
}

/** @param {string} why */
function exit(why, { keepsLink = false, keepsSeat = false } = {}) {
  const held = seat;
  if (!held) return;
  seat = null;
  tab.set("seat", null);
  if (!keepsSeat) forgetSeat(held);
  if (!keepsLink) clearAddress();
  screens.home(why);
}
