/** Plain facts that are read off a state. */

/** @import { State } from "./messages.js" */

/** @param {State} state @param {string | null} id */
export const nameOf = (state, id) => state.players.find((player) => player.id === id)?.name ?? "?";
/** The id of whoever has the turn or chooses the word. @param {State} state */
export const moverOf = ({ turn, chooser }) => turn?.player ?? chooser;
/** @param {State} state */
export const ownBoard = (state) => state.boards.find(({ id }) => id === state.board);
/** @param {State} state */
export const isBetweenMatches = ({ phase }) => phase === "lobby" || phase === "voting";
/** A state may still carry the last word then. @param {State} state */
export const isBeforeWord = ({ phase }) => phase === "lobby" || phase === "choosing";
/** Tells the word in play from every other, in any room. @param {State} state */
export const wordId = ({ room, round }) => `${room} ${round?.number}`;

/** Nobody else is here but bots, and nobody can come. @param {State} state */
export const isAlone = ({ kind }) => ["solo", "daily", "challenge", "practice"].includes(kind);

/** One's own board may end before the word does. @param {State} state */
export const outcomeOf = (state) => ownBoard(state)?.outcome ?? state.round?.outcome ?? null;
