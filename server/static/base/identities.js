/** Who this browser can be: one secret token for each name, so that the seat and the streak go with the name. */

import { browser, tab } from "./memory.js";
import { NAME_CHARS } from "./protocol.js";

/**
 * @import { Seat } from "./memory.js"
 * @import { Player } from "./player-key.js"
 */

/** The identity of someone who plays the daily word without giving a name. */
export const NAMELESS = "";

/** @param {string} name */
const slotOf = (name) => /** @type {const} */ (`token:${name.normalize("NFKC").toLowerCase().replace(/\s/g, "")}`);

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => slotOf(one) === slotOf(other);
/** @param {Seat} seat */
export const identityOf = (seat) => seat.identity ?? seat.name;
/** Null for a name that has never played here. @param {string} name */
export const knownToken = (name) => browser.get(slotOf(name));

// Unlike randomUUID, getRandomValues is there over plain http.
export const newToken = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));

/** @param {string} name */
export function tokenFor(name) {
  const token = knownToken(name) ?? newToken();
  browser.set(slotOf(name), token);
  return token;
}

/** @param {string} name */
export function rememberName(name) {
  for (const shelf of [tab, browser]) shelf.set("name", name);
}

/** Gives an identity, with its seats and challenges, a name that is free. @param {string} from @param {string} to */
export function moveIdentity(from, to) {
  const moved = (/** @type {string} */ name) => (isSameName(name, from) ? to : name);
  browser.set(slotOf(to), knownToken(from));
  browser.set(slotOf(from), null);
  browser.set("senders", browser.get("senders")?.map(moved) ?? null);
  browser.set("seats", browser.get("seats")?.map((seat) => ({ ...seat, identity: moved(identityOf(seat)) })) ?? null);
}

/**
 * The name under which a key would keep whoever has its name now, or null if nobody is in its way.
 * @param {Player} player
 */
export function displacedBy({ name, token }) {
  if ([null, token].includes(knownToken(name))) return null;
  for (let number = 2; ; number++) {
    const numbered = `${[...name].slice(0, NAME_CHARS - 3).join("")} ${number}`;
    if (!knownToken(numbered)) return numbered;
  }
}

/** @param {Player} player */
export function adopt(player) {
  const numbered = displacedBy(player);
  if (numbered) moveIdentity(player.name, numbered);
  browser.set(slotOf(player.name), player.token);
  rememberName(player.name);
}
