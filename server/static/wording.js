/** The state and its events, in words. */

import { capital, plural } from "./dom.js";

/** @import { GameEvent, Player, Round, State } from "./protocol.js" */

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} text */
const isolated = (text) => (/[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text);
/** @param {State} state @param {string | null} id */
const nameOf = (state, id) => isolated(state.players.find((player) => player.id === id)?.name ?? "Someone");

/** A game alone: nobody else is here, and nobody can come. @param {State} state */
export const isAlone = (state) =>
  Boolean(state.settings.locked) && state.players.filter((player) => !player.bot).length === 1;

/** What is happening now. @param {State} state @param {Player} me */
export function headline(state, me) {
  if (state.paused) return "Paused";
  switch (state.phase) {
    case "lobby":
      return me.can.includes("start") ? "Ready when you are" : `Waiting for ${nameOf(state, state.host)} to start`;
    case "choosing":
      return state.chooser === me.id ? "You choose the word" : `${nameOf(state, state.chooser)} is choosing a word`;
    case "guessing":
      if (!state.turn) return "Waiting for a player";
      return state.turn.player === me.id ? "Your turn" : `${nameOf(state, state.turn.player)}’s turn`;
    default:
      return state.round?.outcome === "won" ? "Word found!" : "The word got away";
  }
}

/** The line under the headline. @param {State} state @param {Player} me */
export function detail(state, me) {
  const { phase, round } = state;
  if (state.paused) return "Nobody has moved for a while.";
  if (phase === "guessing" && me.out) return "You are out until the next word.";
  if (phase === "guessing" && round?.setter === me.id) return "This is your word. Their misses score for you.";
  if (phase === "reveal") return "The next word is on its way.";
  if (phase !== "voting" || isAlone(state)) return "";
  const [yes, no] = [true, false].map((vote) => state.players.filter((player) => player.vote === vote).length);
  return yes + no ? `Play again? ${yes} yes, ${no} no so far.` : "Play again? The players vote.";
}

/** @param {State} state */
const source = ({ settings, own_words }) =>
  settings.mode === "setter" ? "Players pick the words" : own_words ? "Own list" : capital(settings.pack);

/** @param {State} state */
export function progress(state) {
  const { settings, phase, round } = state;
  if (phase === "lobby") return "";
  const facts = [
    Number(settings.rounds) > 1 && `Word ${state.match_round} of ${settings.rounds}`,
    round?.setter && phase !== "choosing" ? `${nameOf(state, round.setter)}’s word` : source(state),
    settings.mode === "evil" && "Evil mode",
  ];
  return facts.filter(Boolean).join(" · ");
}

/** What people in the lobby are in for. @param {State} state */
export function summary(state) {
  const { settings } = state;
  return [
    source(state),
    settings.mode === "evil" && "Evil mode: the word dodges your guesses",
    Number(settings.rounds) > 1 && `Match of ${settings.rounds} words`,
    settings.length && plural(Number(settings.length), "letter"),
    settings.difficulty !== "any" && `${capital(settings.difficulty)} words`,
    plural(Number(settings.lives), "life", "lives"),
    settings.turn_seconds ? `${settings.turn_seconds} s a turn` : "No clock",
    settings.keep_turn && "A hit keeps the turn",
    state.has_password && "Password",
    !settings.listed && "Unlisted",
    settings.locked && "Locked",
  ].filter((fact) => typeof fact === "string");
}

/** @param {State} state */
export const skipLabel = ({ phase }) =>
  phase === "voting" ? "Close the vote" : phase === "reveal" ? "Next word" : "Skip this turn";

/** The board, for a screen reader. @param {Round} round */
export function spokenWord(round) {
  if (round.word) return `The word was ${round.word}.`;
  const cells = round.cells.map((cell) => (cell === " " ? "space" : (cell?.toUpperCase() ?? "blank")));
  return `The word, ${plural(cells.length, "character")}: ${cells.join(", ")}.`;
}

/** A sentence, or nothing for an event that needs none. @param {GameEvent} event @param {Player} me */
export function sentence(event, me) {
  const isMe = event.player === me.id;
  const who = isMe ? "You" : isolated(event.name ?? "");
  const is = isMe ? "are" : "is";
  const letter = event.letter?.toUpperCase();
  const points = event.points ? ` +${event.points}` : "";
  // A watcher may be a projector, which no pupil gets to write on.
  const answer = event.word && me.role === "player" ? `“${event.word}”` : "wrongly";
  const times = event.count === 1 ? "" : event.count === 2 ? " twice" : ` ${event.count} times`;
  return {
    guessed: event.count ? `${who} found ${letter}${times}.${points}` : `${who} tried ${letter}: a miss.`,
    solved: `${who} solved it!${points}`,
    solve_failed: `${who} answered ${answer} and ${is} out for this word.`,
    round_started: event.player ? `${who} chose a word.` : "A new word is up.",
    round_ended: `The word was ${event.word}.`,
    timed_out: `${who} ran out of time.`,
    benched: `${who} missed two turns and ${is} now watching.`,
    abandoned: "Nobody was left to guess.",
    paused: "The game is paused.",
    resumed: `${who} resumed the game.`,
    voted: `${who} voted ${event.again ? "yes" : "no"}.`,
    vote_closed: event.again ? undefined : "The vote was to stop.",
    stopped: event.reason,
    configured: `${who} changed the settings.`,
    host_changed: `${who} ${is} now the host.`,
    joined: `${who} joined.`,
    left: `${who} left.`,
    kicked: `${who} was removed.`,
    dropped: `${who} lost the connection.`,
    returned: `${who} ${is} back.`,
    stood_up: `${who} ${is} now watching.`,
    sat_down: `${who} took a seat.`,
  }[event.type];
}
