/** Which sound a change in the room calls for. */

import { moverOf, outcomeOf } from "../base/state.js";

/**
 * @import { Player, State } from "../base/messages.js"
 * @typedef {"turn" | "hit" | "miss" | "tick" | "win" | "loss" | "podium"} Cue
 */

const MISSES = ["guessed", "solve_failed", "solve_missed", "timed_out"];

/** @param {State} state */
const finders = ({ boards }) => boards.filter(({ place }) => place).length;

/** In the order to play them. @param {State} before @param {State} state @param {Player} me @returns {Cue[]} */
export function cuesFor(before, state, me) {
  const outcome = outcomeOf(state);
  if (state.podium.length && !before.podium.length) return ["podium"];
  if (outcome && !outcomeOf(before)) return outcome === "won" ? ["win"] : outcome === "lost" ? ["loss"] : [];
  // A projector sees no move of a race, so it marks each one who finds the word.
  if (state.board === null && finders(state) > finders(before)) return ["hit"];
  const isHit = state.events.some(({ type, count }) => type === "guessed" && count);
  const isMiss = state.events.some(({ type }) => MISSES.includes(type));
  /** @type {Cue[]} */
  const cues = isHit ? ["hit"] : isMiss ? ["miss"] : [];
  return moverOf(state) === me.id && moverOf(before) !== me.id ? [...cues, "turn"] : cues;
}
