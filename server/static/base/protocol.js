/** The parts of shared/protocol/ and shared/limits.py that this client uses. A test compares the numbers. */

export const SENT_FILE_BYTES = 4194304;
export const CLOSE_REPLACED = 4000;
export const CLOSE_KICKED = 4001;
export const CLOSE_ROOM_CLOSED = 4002;

/**
 * @typedef {string | number | boolean} Value
 * @typedef {Record<string, Value>} Settings
 * @typedef {Record<string, unknown>} Params
 * @typedef {{message: string, key?: string, params?: Params}} Sentence
 * @typedef {{id: string, name: string, role: string, connected: boolean, score: number, match_score: number,
 *   vote: boolean | null, bot: boolean, level: string | null, out: boolean, can: string[], team: number | null,
 *   gained: number, why: string | null, in_line: boolean}} Player
 * @typedef {{number: number, cells: (string | null)[], hits: string[], misses: string[], guesses: number,
 *   lives: number, lives_left: number, setter: string | null, hint: string | null, outcome: string | null,
 *   word: string | null, play: string, letters: number, direction: string, answer: string[] | null}} Round
 * @typedef {{id: number, players: string[], found: number, lives_left: number, outcome: string | null,
 *   place: number | null}} Board
 * @typedef {{place: number, player: string, name: string, score: number, medal: boolean, team: number | null}} Place
 * @typedef {{date: string, marks: boolean[], streak: number, share: Sentence | null}} Daily
 * @typedef {{type: string, player?: string, name?: string, letter?: string, count?: number, points?: number,
 *   word?: string, outcome?: string, again?: boolean, reason?: string, key?: string, board?: number, team?: number,
 *   place?: number, changes?: Settings}} GameEvent
 * @typedef {{room: string, version: number, phase: string, host: string, ms_left: number | null, paused: boolean,
 *   settings: Settings, alphabet: string, players: Player[],
 *   turn: {number: number, player: string} | null, round: Round | null, events: GameEvent[],
 *   chooser: string | null, match_round: number, podium: Place[], own_words: number, has_password: boolean,
 *   owner: string | null, language: string, boards: Board[], board: number | null, match_rounds: number,
 *   held: boolean, notes: Sentence[], offers: {key: string, settings: Settings}[], daily: Daily | null}} State
 * @typedef {{version: number, boards: Board[]}} Progress
 * @typedef {{player: string, name: string, text: string}} Chat
 */

/**
 * @typedef {{name: string, title: string, help: string, default: Value, choices?: string[], min?: number,
 *   max?: number, key?: string, when?: Record<string, Value[]>, needs_company?: boolean}} SettingRow
 * @typedef {{name: string, title: string, language: string, kind: string}} PackRow
 * @typedef {{settings: SettingRow[], packs: PackRow[], languages: {code: string, title: string}[],
 *   lesson: Settings}} Info
 * @typedef {{room: string, phase: string, players: number, online: number, host: string, mode: string, pack: string,
 *   own_words: number, has_password: boolean, locked: boolean, play: string, lesson: boolean}} RoomRow
 * @typedef {{name: string, score: number, wins: number, streak: number, best_streak: number}} LeaderRow
 * @typedef {{played: number, wins: number, streak: number, best_streak: number, score: number, daily_streak: number,
 *   misses: number[], losses: number, lost: {word: string, hint: string}[]}} Stats
 * @typedef {{round: number, word: string, hint: string, players: number, found: number, misses: number}} ReportWord
 * @typedef {{name: string, words: number, found: number, guesses: number, misses: number, points: number,
 *   wrong_answers: {word: string, answer: string}[], took_part: boolean}} ReportPlayer
 * @typedef {{csv: string, words: ReportWord[], players: ReportPlayer[], missed: string[]}} Report
 * @typedef {{player: string, name: string, letter: string, hit: boolean, fitting: number, chance: number,
 *   best: string, best_chance: number, left: number}} ReviewMove
 * @typedef {{word: string, moves: ReviewMove[], summary: Sentence[]}} Review
 * @typedef {{words: string[], skipped: Sentence[], remarks: Sentence[], header: string[], preview: string[][],
 *   word_column?: number, hint_column?: number, close_call?: boolean, sheets: string[], sheet?: string}} Words
 */

/**
 * The answer to each command that has more to say than `ok`.
 * @typedef {object} Answers
 * @property {Info} info
 * @property {{rooms: RoomRow[]}} rooms
 * @property {{rows: LeaderRow[], you?: LeaderRow, rank?: number}} leaders
 * @property {Stats} stats
 * @property {Report} report
 * @property {Review} review
 * @property {{link: string | null, qr: string[]}} invite
 * @property {Words} read_words
 */

/** A command was not carried out. The message is fit to show, in the player's language. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {Params} params */
  constructor(code, message, params = {}) {
    super(message);
    this.code = code;
    this.params = params;
  }
}
