/** The order and the numbers of the boards' rows. */

/** @import { Board, State } from "../base/messages.js" */

/** Between the words of a match the rows show its points, so they are ordered by those. @param {State} state */
export const showsScores = ({ round, match_rounds }) => Boolean(round?.outcome) && match_rounds > 1;

/** `number` is null for a board that has nothing yet, so that nobody is last for having joined last. @param {State} state */
export function standings(state) {
  const { boards } = state;
  /** @param {Board} board */
  const numberOf = (board) =>
    showsScores(state) ? 1 + boards.filter(({ score }) => score > board.score).length : board.rank;
  return [...boards]
    .sort((one, other) => numberOf(one) - numberOf(other) || one.id - other.id)
    .map((board) => {
      const hasSomething = showsScores(state) ? board.score : board.place || board.found;
      return { board, number: hasSomething ? numberOf(board) : null };
    });
}
