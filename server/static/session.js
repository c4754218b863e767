/** Entering a room, staying in it through reloads and lost connections, and leaving it. */

import { ask, connect, reconnect } from "./connection.js";
import { browser, tab, tokenFor } from "./memory.js";
import { CLOSE_KICKED, CLOSE_REPLACED } from "./protocol.js";

/**
 * @import { Seat } from "./memory.js"
 * @import { Chat, Player, Refusal, State } from "./protocol.js"
 * @typedef {object} Screens
 * @property {(state: State, me: Player, isFirst: boolean) => void} room `isFirst` after each join
 * @property {(message: import("./protocol.js").Progress) => void} progress
 * @property {(line: Chat) => void} chat
 * @property {(why?: Refusal | {message: string, code?: string}) => void} home
 * @property {(isOnline: boolean) => void} online
 */

const PASSING_TROUBLE = ["unavailable", "rate_limited"];

/** @type {Screens} */
let screens;
/** @type {Seat | null} */
let seat = null;
let wish = { name: "", watch: false };
let playerId = "";
let version = -1;

export const codeInLink = () => location.hash.replace(/[^a-z]/gi, "").toUpperCase();

/** @param {Screens} given */
export function begin(given) {
  screens = given;
  seat = [tab.get("seat"), browser.get("seat")].find((kept) => kept?.room === codeInLink()) ?? null;
  if (!seat) screens.home();
  addEventListener("pagehide", () => seat && browser.set("seat", seat));
  addEventListener("hashchange", () => location.reload());
  connect({ opened, heard, closed });
}

/**
 * @param {"create" | "join"} how
 * @param {{name: string, watch: boolean, [more: string]: unknown}} fields
 */
export function enter(how, fields) {
  wish = { name: fields.name, watch: fields.watch };
  return ask(how, { ...fields, token: tokenFor(fields.name) });
}

/** Today where the player is, as `YYYY-MM-DD`. */
export function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export async function leave() {
  await ask("leave");
  exit();
}

function opened() {
  screens.online(true);
  if (!seat) return;
  enter("join", seat).catch((/** @type {Refusal} */ refusal) => {
    if (PASSING_TROUBLE.includes(refusal.code)) reconnect();
    else if (refusal.code !== "offline") exit(refusal, refusal.code !== "no_such_room");
  });
}

/** @param {any} message */
function heard(message) {
  if (message.type === "joined") {
    playerId = message.player;
    version = -1;
    seat = { ...wish, room: message.room };
    forgetLeftBehind();
    if (codeInLink() !== seat.room) history.pushState(null, "", `#${seat.room}`);
  } else if (message.type === "state") {
    update(message);
  } else if (message.type === "progress" && seat) {
    screens.progress(message);
  } else if (message.type === "chat" && seat) {
    screens.chat(message);
  }
}

/** @param {State} state */
function update(state) {
  const me = state.players.find((player) => player.id === playerId);
  if (!seat || !me || state.version <= version) return;
  const isFirst = version < 0;
  version = state.version;
  seat.watch = me.role === "watcher";
  tab.set("seat", seat);
  screens.room(state, me, isFirst);
}

/** @param {number} code */
function closed(code) {
  screens.online(false);
  if (code === CLOSE_KICKED) exit({ message: "The host removed you from the room." });
  if (code === CLOSE_REPLACED) exit({ message: "Your seat is now open in another tab. Join to take it back." }, true);
}

/** @param {Parameters<Screens["home"]>[0]} [why] */
function exit(why, mayReturn = false) {
  forgetLeftBehind();
  seat = null;
  tab.set("seat", null);
  if (!mayReturn) history.replaceState(null, "", location.pathname);
  screens.home(why);
}

function forgetLeftBehind() {
  const left = browser.get("seat");
  if (left?.room === seat?.room && left?.name === seat?.name) browser.set("seat", null);
}
