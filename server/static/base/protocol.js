/** The parts of shared/protocol/ and shared/limits.py that this client uses. A test compares the numbers. */

export const SENT_FILE_BYTES = 4194304;
export const NAME_CHARS = 24;
export const TITLE_CHARS = 60;
export const CHALLENGE_WORDS = 200;
export const BOT_LEVELS = ["easy", "normal", "hard"];
export const CHALLENGE_DAYS = 14;
export const MOST_CHALLENGE_DAYS = 90;
export const CLOSE_REPLACED = 4000;
export const CLOSE_KICKED = 4001;
export const CLOSE_ROOM_CLOSED = 4002;

/** A command was not carried out. The message is fit to show, in the player's language. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {Record<string, unknown>} params */
  constructor(code, message, params = {}) {
    super(message);
    this.code = code;
    this.params = params;
  }
}
