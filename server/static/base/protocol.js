/** The parts of shared/protocol/ and shared/limits.py that this client uses. A test compares the numbers. */

export const SENT_FILE_BYTES = 4194304;
export const CLOSE_REPLACED = 4000;
export const CLOSE_KICKED = 4001;
export const CLOSE_ROOM_CLOSED = 4002;

/**
 * Old names for the types in messages.d.ts, to go once nothing imports them from here.
 * @import * as M from "./messages.js"
 * @typedef {M.Value} Value
 * @typedef {M.Settings} Settings
 * @typedef {M.Player} Player
 * @typedef {M.State} State
 * @typedef {M.Progress} Progress
 * @typedef {M.SettingRow} SettingRow
 * @typedef {M.PackRow} PackRow
 * @typedef {M.RoomRow} RoomRow
 * @typedef {M.LeaderRow} LeaderRow
 * @typedef {M.Stats} Stats
 * @typedef {M.Report} Report
 * @typedef {M.ReportWord} ReportWord
 * @typedef {M.ReportPlayer} ReportPlayer
 * @typedef {M.Chatted} Chat
 * @typedef {Required<M.Info>} Info
 * @typedef {M.Words & Required<Pick<M.Words, "remarks" | "header" | "preview" | "sheets">>} Words
 */

/** A command was not carried out. The message is fit to show, in the player's language. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {Record<string, unknown>} params */
  constructor(code, message, params = {}) {
    super(message);
    this.code = code;
    this.params = params;
  }
}
