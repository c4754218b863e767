/** Which of this browser's seats the first screen offers, once the server has said that they are still there. */

import { ask } from "../base/connection.js";
import { identityOf, knownToken } from "../base/identities.js";
import { forgetSeat, isOwned, keptSeats, namedAs } from "../base/seats.js";

/**
 * @import { Seat } from "../base/memory.js"
 * @import { RoomRow } from "../base/messages.js"
 * @import { Refusal } from "../base/protocol.js"
 */

/**
 * The answer is empty if the server cannot say just now.
 * @param {string} room @param {string | null} token @returns {Promise<{row?: RoomRow, isGone?: boolean}>}
 */
export async function lookUp(room, token = null) {
  try {
    return { row: (await ask("rooms", { room, token })).rooms[0] };
  } catch (error) {
    return { isGone: /** @type {Refusal} */ (error).code === "no_such_room" };
  }
}

/** @param {string} room the one in the link, or "" */
export async function waysBack(room) {
  const seats = room ? keptSeats().filter((seat) => seat.room === room) : likelySeats();
  return (await Promise.all(seats.map(check))).flat();
}

/** Those in the latest room, in the latest challenge that is not finished, and in every room that one owns. */
function likelySeats() {
  const seats = keptSeats().filter(({ run }) => run !== "done");
  const latest = [seats.find(({ run }) => !run)?.room, seats.find(({ run }) => run)?.room];
  return seats.filter((seat) => latest.includes(seat.room) || isOwned(seat));
}

/** @param {Seat} seat */
async function check(seat) {
  const { row, isGone } = await lookUp(seat.room, knownToken(identityOf(seat)));
  const isLost = isGone || (row && (!row.seat || (seat.run && row.locked)));
  if (isLost) forgetSeat(seat);
  return isLost ? [] : [{ row, seat: namedAs(seat, row?.seat ?? seat.name) }];
}
