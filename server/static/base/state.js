/** Plain facts that are read off a state. */

/** @import { State } from "./protocol.js" */

/** @param {State} state @param {string | null} id */
export const nameOf = (state, id) => state.players.find((player) => player.id === id)?.name ?? "?";
/** @param {State} state */
export const ownBoard = (state) => state.boards.find(({ id }) => id === state.board);
/** @param {State} state */
export const isBetweenMatches = ({ phase }) => phase === "lobby" || phase === "voting";

/** A game alone: nobody else is here, and nobody can come. @param {State} state */
export const isAlone = ({ settings, players, daily }) =>
  Boolean(daily || (settings.locked && !settings.lesson && players.filter(({ bot }) => !bot).length === 1));

/** One's own board may end before the word does. @param {State} state */
export const outcomeOf = (state) => ownBoard(state)?.outcome ?? state.round?.outcome ?? null;
