/** The seats that this browser has not given up, to which the first screen offers the way back. */

import { identityOf, isSameName } from "./identities.js";
import { browser } from "./memory.js";
import { t } from "./sentences.js";

/** @import { Seat } from "./memory.js" */

const SEATS_KEPT = 12;

/** Newest first. */
export const keptSeats = () => browser.get("seats") ?? [];
/** Version 1.1 did not note who owns a room, but a teacher watches. @param {Seat} seat */
export const isOwned = (seat) => seat.owns ?? seat.watch;

/**
 * The host may have renamed them. A number such as "#7" only stands in for a latecomer's name until the word ends.
 * @param {Seat} seat @param {string} shown @returns {Seat}
 */
export const namedAs = (seat, shown) => ({
  ...seat,
  identity: identityOf(seat),
  name: /^#\d+$/.test(shown) ? seat.name : shown,
});

/** For the games alone, which need no name. @param {string} identity */
export const seatAlone = (identity) => ({ name: identity || t("home.no_name"), identity, watch: false });

/** @param {Seat} seat */
const allBut = (seat) =>
  keptSeats().filter((kept) => kept.room !== seat.room || !isSameName(identityOf(kept), identityOf(seat)));

/** @param {Seat} seat */
export const forgetSeat = (seat) => browser.set("seats", allBut(seat));

/** The way back to a room that one owns is never pushed out. @param {Seat} seat */
export function keepSeat(seat) {
  const seats = [seat, ...allBut(seat)].filter((kept, index) => index < SEATS_KEPT || isOwned(kept));
  browser.set("seats", seats);
}
