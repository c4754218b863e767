// Generated from shared/protocol/ by `python -m tools.message_types`. Do not edit.

export type Value = string | number | boolean;
// The page builds its form from the server's description of the settings, so it reads them by any name.
export type Settings = Record<string, Value>;

export interface Board {
  id: number;
  players: string[];
  found: number;
  lives_left: number;
  outcome: string | null;
  place: number | null;
  rank: number;
  score: number;
}

export interface Challenge {
  title: string;
  sender: string;
  number: number;
  total: number;
  done: boolean;
  practice: boolean;
  mine: boolean;
  words: PlayedWord[];
  friends: Friend[];
}

export interface ChallengeCreated {
  code: string;
  expires: string;
  id?: number;
}

export interface ChallengeRow {
  code: string;
  title: string;
  words: number;
  players: number;
  finished: number;
  expires: string;
  expired: boolean;
  lesson: boolean;
  first_word: string;
}

export interface Challenges {
  challenges: ChallengeRow[];
  id?: number;
}

export interface Chatted {
  player: string;
  name: string;
  text: string;
}

export interface Daily {
  date: string;
  marks: boolean[];
  streak: number;
  share: Sentence | null;
}

export interface Friend {
  name: string;
  words: number;
  found: number;
  misses: number;
  finished: boolean;
}

export interface GameEvent {
  type: string;
  player?: string;
  name?: string;
  letter?: string;
  count?: number;
  points?: number;
  word?: string;
  outcome?: string;
  again?: boolean;
  reason?: string;
  key?: string;
  board?: number;
  team?: number;
  place?: number;
  changes?: Record<string, Value>;
  sentence?: string;
}

export interface Info {
  settings: SettingRow[];
  packs?: PackRow[];
  languages?: LanguageRow[];
  lesson?: Record<string, Value>;
  commands?: string[];
  own_list?: boolean;
  id?: number;
}

export interface Invite {
  link: string | null;
  qr: string[];
  lan?: boolean;
  id?: number;
}

export interface Joined {
  room: string;
  player: string;
  id?: number;
}

export interface LanguageRow {
  code: string;
  title: string;
}

export interface LeaderRow {
  name: string;
  score: number;
  played: number;
  wins: number;
  streak: number;
  best_streak: number;
}

export interface Leaders {
  rows: LeaderRow[];
  you?: LeaderRow;
  rank?: number;
  id?: number;
}

export interface LostWord {
  word: string;
  hint: string;
}

export interface MergeOffer {
  player: string;
  into: string;
  name: string;
}

export interface Offer {
  key: string;
  settings: Record<string, Value>;
}

export interface Ok {
  id?: number;
}

export interface PackRow {
  name: string;
  title: string;
  language: string;
  kind: string;
}

export interface Place {
  place: number;
  player: string;
  name: string;
  score: number;
  medal: boolean;
  team: number | null;
}

export interface PlayedWord {
  word: string;
  hint: string;
  found: boolean;
  misses: number;
}

export interface Player {
  id: string;
  name: string;
  role: string;
  connected: boolean;
  score: number;
  vote: boolean | null;
  bot: boolean;
  out: boolean;
  can: string[];
  match_score: number;
  level: string | null;
  team: number | null;
  gained: number;
  why: string | null;
  in_line: boolean;
}

export interface Progress {
  version: number;
  boards: Board[];
}

export interface Pronunciation {
  word: string;
  language: string;
  id?: number;
}

export interface Refused {
  code: string;
  message: string;
  key?: string;
  params?: Record<string, string | number>;
  id?: number;
}

export interface Report {
  csv: string;
  words: ReportWord[];
  players: ReportPlayer[];
  missed: string[];
  xlsx?: string;
  removed?: number;
  merge_offers?: MergeOffer[];
  id?: number;
}

export interface ReportPlayer {
  name: string;
  words: number;
  found: number;
  guesses: number;
  misses: number;
  points: number;
  wrong_answers: WrongAnswer[];
  took_part: boolean;
  id: string;
  first_time: number;
  began: string | null;
  finished: boolean | null;
}

export interface ReportWord {
  round: number;
  word: string;
  hint: string;
  players: number;
  found: number;
  misses: number;
  first_time: number;
  attempt: number;
}

export interface Review {
  word: string;
  moves: ReviewMove[];
  summary: Sentence[];
  id?: number;
}

export interface ReviewMove {
  player: string;
  name: string;
  letter: string;
  hit: boolean;
  fitting: number;
  chance: number;
  best: string;
  best_chance: number;
  left: number;
}

export interface RoomRow {
  room: string;
  phase: string;
  players: number;
  online: number;
  host: string;
  mode: string;
  pack: string;
  has_password: boolean;
  locked: boolean;
  own_words: number;
  play: string;
  lesson: boolean;
  kind: string;
  title: string;
  seat: string | null;
}

export interface Rooms {
  rooms: RoomRow[];
  id?: number;
}

export interface Round {
  number: number;
  cells: (string | null)[];
  hits: string[];
  misses: string[];
  guesses: number;
  lives_left: number;
  setter: string | null;
  hint: string | null;
  outcome: string | null;
  word: string | null;
  lives: number;
  play: string;
  letters: number;
  direction: string;
  answer: string[] | null;
  uncounted: string | null;
}

export interface Sentence {
  message: string;
  key: string;
  params: Record<string, string | number>;
}

export interface SettingRow {
  name: string;
  title: string;
  help: string;
  default: boolean | number | string;
  choices?: string[];
  min?: number;
  max?: number;
  key?: string;
  when?: Record<string, (boolean | string)[]>;
  needs_company?: boolean;
}

export interface Skipped {
  line: number;
  text: string;
  reason: string;
  message: string;
  key: string;
  params: Record<string, string | number>;
}

export interface State {
  room: string;
  version: number;
  phase: string;
  host: string;
  ms_left: number | null;
  paused: boolean;
  settings: Settings;
  alphabet: string;
  players: Player[];
  turn: Turn | null;
  round: Round | null;
  events: GameEvent[];
  chooser: string | null;
  match_round: number;
  podium: Place[];
  own_words: number;
  has_password: boolean;
  owner: string | null;
  language: string;
  boards: Board[];
  board: number | null;
  match_rounds: number;
  held: boolean;
  notes: Sentence[];
  offers: Offer[];
  daily: Daily | null;
  kind: string;
  challenge: Challenge | null;
  merge_offers: MergeOffer[];
}

export interface Stats {
  played: number;
  wins: number;
  streak: number;
  best_streak: number;
  score: number;
  daily_streak: number;
  misses: number[];
  losses: number;
  lost: LostWord[];
  today?: string;
  id?: number;
}

export interface Turn {
  number: number;
  player: string;
}

export interface Words {
  words: string[];
  skipped: Skipped[];
  notes?: string[];
  remarks?: Sentence[];
  total?: number;
  header?: string[];
  preview?: string[][];
  word_column?: number;
  hint_column?: number;
  close_call?: boolean;
  sheets?: string[];
  sheet?: string;
  language?: string;
  encoding?: string;
  id?: number;
}

export interface WrongAnswer {
  word: string;
  answer: string;
}

export interface Answers {
  add_bot: Ok;
  challenge: ChallengeCreated;
  challenges: Challenges;
  chat: Ok;
  configure: Ok;
  create: Joined;
  guess: Ok;
  info: Info;
  invite: Invite;
  join: Joined;
  kick: Ok;
  leaders: Leaders;
  leave: Ok;
  merge: Ok;
  pause: Ok;
  ping: Ok;
  pronounce: Pronunciation;
  read_words: Words;
  readmit: Ok;
  rename: Ok;
  replay_missed: Ok;
  report: Report;
  review: Review;
  rooms: Rooms;
  set_word: Ok;
  shuffle: Ok;
  skip: Ok;
  solve: Ok;
  start: Ok;
  stats: Stats;
  stop: Ok;
  team: Ok;
  vote: Ok;
  watch: Ok;
  withdraw: Ok;
}
