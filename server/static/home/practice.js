/** One's record as the server has it, and practising the words in it that were lost. */

import { ask } from "../base/connection.js";
import { localDate } from "../base/dates.js";
import { knownToken, newToken } from "../base/identities.js";
import { seatAlone } from "../base/seats.js";
import { create } from "../base/session.js";
import { personalSettings } from "./packs.js";

/** Looking makes no identity, so a name that has never played here asks with any token. @param {string} identity */
export const loadStats = (identity) => ask("stats", { token: knownToken(identity) ?? newToken(), date: localDate() });

/** @param {string} identity */
export function practise(identity) {
  return create(seatAlone(identity), { practice: true, settings: personalSettings() });
}
