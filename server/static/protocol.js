/** The parts of shared/protocol.py and shared/limits.py that this client uses. A test compares the numbers. */

export const FRAME_BYTES = 262144;
export const LIST_ENTRIES = 5000;
export const WORD_FILE_BYTES = 33554432;
export const CLOSE_REPLACED = 4000;
export const CLOSE_KICKED = 4001;

/**
 * @typedef {string | number | boolean} Value
 * @typedef {Record<string, Value>} Settings
 * @typedef {{name: string, title: string, help: string, default: Value, choices?: string[], min?: number,
 *   max?: number}} SettingRow
 * @typedef {{id: string, name: string, role: "player" | "watcher", connected: boolean, score: number,
 *   match_score: number, vote: boolean | null, bot: boolean, level: string | null, out: boolean, can: string[]}} Player
 * @typedef {{number: number, cells: (string | null)[], hits: string[], misses: string[], lives: number,
 *   lives_left: number, setter: string | null, hint: string | null, outcome: "won" | "lost" | null,
 *   word: string | null}} Round
 * @typedef {{type: string, player?: string, name?: string, letter?: string, count?: number, points?: number,
 *   word?: string, outcome?: string, again?: boolean, reason?: string}} GameEvent
 * @typedef {{room: string, version: number, phase: "lobby" | "choosing" | "guessing" | "reveal" | "voting",
 *   host: string, ms_left: number | null, paused: boolean, settings: Settings, alphabet: string, players: Player[],
 *   turn: {number: number, player: string} | null, round: Round | null, events: GameEvent[], chooser: string | null,
 *   match_round: number, podium: {place: number, name: string, score: number}[], own_words: number,
 *   has_password: boolean}} State
 * @typedef {{player: string, name: string, text: string}} Chat
 * @typedef {{room: string, phase: string, players: number, online: number, host: string, mode: string, pack: string,
 *   own_words: number, has_password: boolean, locked: boolean}} RoomRow
 * @typedef {{name: string, score: number, wins: number, streak: number, best_streak: number}} LeaderRow
 * @typedef {{words: string[], skipped: {line: number, text: string, reason: string}[], notes?: string[]}} Words
 */

/**
 * The answer to each command that has more to say than `ok`.
 * @typedef {object} Answers
 * @property {{settings: SettingRow[]}} info
 * @property {{rooms: RoomRow[]}} rooms
 * @property {{rows: LeaderRow[], you?: LeaderRow | null}} leaders
 * @property {{link: string | null, qr: string[]}} invite
 * @property {Words} read_words
 */

/** A command was not carried out. The message is fit to show. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
