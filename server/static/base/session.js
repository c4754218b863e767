/** Entering a room, staying in it through reloads and lost connections, and leaving it. */

import { ask, connect, isOnline, reconnect } from "./connection.js";
import { browser, isSameName, tab, tokenFor } from "./memory.js";
import { CLOSE_KICKED, CLOSE_REPLACED, CLOSE_ROOM_CLOSED, Refusal } from "./protocol.js";
import { t } from "./sentences.js";

/**
 * @import { Seat } from "./memory.js"
 * @import { Chat, Player, Progress, State } from "./protocol.js"
 * @typedef {object} Screens
 * @property {(state: State, me: Player, isFirst: boolean) => void} room `isFirst` after each join
 * @property {(message: Progress) => void} progress
 * @property {(line: Chat) => void} chat
 * @property {(why?: string) => void} home
 * @property {(isOnline: boolean) => void} online
 */

const PASSING_TROUBLE = ["unavailable", "rate_limited"];
const SEATS_KEPT = 12;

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

/** People paste the whole link, or copy the code with the full stop after it. @param {string} text */
export const codeIn = (text) => text.replace(/.*#|%\w\w|[^a-z]/gi, "").toUpperCase();
export const codeInLink = () => codeIn(location.hash);
/** @param {Seat} held */
export const identityOf = (held) => held.identity ?? held.name;
/** The name whose token is in use, or null outside a room. */
export const seatedIdentity = () => seat && identityOf(seat);
export const keptSeats = () => browser.get("seats") ?? [];
/** @param {string} room */
export const forgetRoom = (room) => keepSeats((kept) => kept.room !== room);

/** Today where the player is, as `YYYY-MM-DD`. */
export function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Screens} given */
export function begin(given) {
  screens = given;
  // Whoever follows a link may be the next child at a shared tablet, so only a reload takes the seat unasked.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const held = tab.get("seat");
  seat = held?.room === codeInLink() && visit?.type !== "navigate" ? held : null;
  tab.set("seat", seat);
  addEventListener("hashchange", () => {
    tab.set("seat", null);
    location.reload();
  });
  connect({ opened, heard, closed, online: screens.online });
  if (!seat) screens.home();
}

/**
 * @param {"create" | "join"} how
 * @param {Omit<Seat, "room"> & Record<string, unknown>} fields
 */
export function enter(how, { identity, ...fields }) {
  wish = { name: fields.name, watch: fields.watch, identity };
  return ask(how, { ...fields, token: tokenFor(identity ?? fields.name) });
}

/** Rejects with a Refusal unless the server has taken the seat back. */
export async function leave() {
  if (!isOnline()) throw new Refusal("offline", t("link.cannot_leave"));
  isLeaving = true;
  try {
    await ask("leave");
    exit();
  } catch (error) {
    // The end of a lesson may close the socket ahead of the answer.
    if (seat) throw error;
  } finally {
    isLeaving = false;
  }
}

function opened() {
  if (!seat) return;
  enter("join", seat).catch((/** @type {Refusal} */ { code, message }) => {
    if (PASSING_TROUBLE.includes(code)) reconnect();
    else if (code === "no_such_room") exit(farewell());
    else if (code !== "offline") exit(message, { keepsLink: true });
  });
}

/** @param {any} message */
function heard(message) {
  if (message.type === "joined") {
    playerId = message.player;
    version = -1;
    seat = { ...wish, room: message.room };
    if (codeInLink() !== seat.room) history.pushState(null, "", `#${seat.room}`);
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
  const watch = me.role === "watcher";
  version = state.version;
  isPupil = Boolean(state.settings.lesson) && state.owner !== me.id;
  if (isFirst || watch !== held.watch) {
    const now = { room: held.room, name: me.name, watch, identity: identityOf(held) };
    seat = now;
    tab.set("seat", now);
    // The daily word has a button of its own.
    if (!state.daily) keepSeats((kept) => !isSameSeat(kept, now), now);
  }
  screens.room(state, me, isFirst);
}

/** @param {number} code */
function closed(code) {
  if (code === CLOSE_KICKED) exit(t("link.kicked"));
  if (code === CLOSE_ROOM_CLOSED) exit(isLeaving ? "" : farewell());
  if (code === CLOSE_REPLACED) exit(t("link.other_tab"), { keepsLink: true, keepsSeat: true });
}

const farewell = () => (isPupil ? t("lesson.over") : t("link.room_closed"));

/** @param {string} [why] */
function exit(why, { keepsLink = false, keepsSeat = false } = {}) {
  const held = seat;
  if (!held) return;
  seat = null;
  tab.set("seat", null);
  if (!keepsSeat) keepSeats((kept) => !isSameSeat(kept, held));
  if (!keepsLink) history.replaceState(null, "", location.pathname);
  screens.home(why);
}

/** @param {Seat} one @param {Seat} other */
const isSameSeat = (one, other) => one.room === other.room && isSameName(identityOf(one), identityOf(other));

/** @param {(kept: Seat) => boolean} stays @param {Seat[]} added */
function keepSeats(stays, ...added) {
  browser.set("seats", [...added, ...keptSeats().filter(stays)].slice(0, SEATS_KEPT));
}
