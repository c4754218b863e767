/** Sends quick guesses one at a time, since each needs the number of the turn that the one before brings. */

/** @import { Refusal } from "../base/protocol.js" */

// These leave the turn with the player, so the letters behind them are still meant.
const HARMLESS = ["already_guessed", "not_a_letter"];

/**
 * @param {object} game
 * @param {(letter: string) => Promise<unknown>} game.send
 * @param {() => string} game.word names the word in play, so that no letter is carried into the next
 * @param {(message: string) => void} game.refused
 * @param {() => void} game.changed
 */
export function guessQueue({ send, word, refused, changed }) {
  /** @type {Set<string>} */
  const waiting = new Set();
  let mayGoOn = Promise.resolve(true);

  /** @param {string} letter */
  async function play(letter) {
    try {
      await send(letter);
      return { wasPlayed: true, goesOn: true };
    } catch (error) {
      const { code, message } = /** @type {Refusal} */ (error);
      refused(message);
      return { wasPlayed: false, goesOn: HARMLESS.includes(code) };
    }
  }

  return {
    /** @param {string} letter */
    has: (letter) => waiting.has(letter),

    /** @param {string} letter @param {boolean} isMyTurn */
    async add(letter, isMyTurn) {
      if (waiting.has(letter)) return false;
      // Out of turn it is sent at once, to be refused, since in the queue it could last until the turn comes.
      if (!isMyTurn) return (await play(letter)).wasPlayed;
      const meantFor = word();
      const before = waiting.size ? mayGoOn : Promise.resolve(true);
      const result = before.then((goesOn) =>
        goesOn && word() === meantFor ? play(letter) : { wasPlayed: false, goesOn: false },
      );
      mayGoOn = result.then(({ goesOn }) => goesOn);
      waiting.add(letter);
      changed();
      const { wasPlayed } = await result;
      waiting.delete(letter);
      changed();
      return wasPlayed;
    },
  };
}
