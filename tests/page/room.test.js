import assert from "node:assert/strict";
import { test } from "node:test";
import { cuesFor } from "../../server/static/room/cues.js";
import { keyGrid, phraseWidths, shapeOf } from "../../server/static/room/geometry.js";
import { guessQueue } from "../../server/static/room/guesses.js";
import { standings } from "../../server/static/room/standings.js";
import { board, player, state } from "./states.js";

test("rows follow the server's rank in a word, and the match's points after it", () => {
  const boards = [
    board(1, { rank: 3, score: 440, found: 5 }),
    board(2, { rank: 1, score: 220, found: 2 }),
    board(3, { rank: 2, score: 220 }),
  ];
  const rows = (more) =>
    standings(state({ boards, match_rounds: 3, ...more })).map((row) => [row.board.id, row.number]);
  assert.deepEqual(rows({}), [
    [2, 1],
    [3, null],
    [1, 3],
  ]);
  assert.deepEqual(rows({ round: { outcome: "won" } }), [
    [1, 1],
    [2, 2],
    [3, 2],
  ]);
});

test("each moment has its sound", () => {
  const heard = (after, before) => cuesFor(state(before), state(after), player("Ann"));
  const annMoves = { turn: { player: "Ann" } };
  assert.deepEqual(heard({ events: [{ type: "guessed", count: 0 }], ...annMoves }), ["miss", "turn"]);
  assert.deepEqual(heard({ events: [{ type: "guessed", count: 2 }], ...annMoves }, annMoves), ["hit"]);
  assert.deepEqual(heard({ round: { outcome: "won" } }), ["win"]);
  assert.deepEqual(heard({ round: { outcome: "lost" } }), ["loss"]);
  assert.deepEqual(heard({ round: { outcome: "won" }, podium: [{}] }), ["podium"]);
  assert.deepEqual(heard({ boards: [board(1, { place: 1 })] }), ["hit"]);
  assert.deepEqual(heard({ events: [{ type: "joined" }] }), []);
});

test("the keys take the grid that makes them largest, and a keyboard does not turn a phone on its side", () => {
  assert.equal(keyGrid(28, { width: 304, height: 186 }).columns, 7);
  assert.equal(keyGrid(28, { width: 700, height: 170 }).columns, 10);
  assert.deepEqual(shapeOf({ width: 375, height: 300 }), { shape: "upright", isShort: true, isCramped: true });
});

test("a phrase is given the width that two lines need, which may be more than half of it", () => {
  assert.deepEqual(phraseWidths([4, 2, 3, 6]), { oneLine: 18, twoLines: 10 });
  assert.deepEqual(phraseWidths([7]), { oneLine: 7, twoLines: 7 });
});

/** A server that refuses some letters, with these codes. */
function game(refusals = {}) {
  const seen = { sent: [], told: [], word: 1 };
  const send = async (letter) => {
    seen.sent.push(letter);
    await null;
    if (letter === "!") seen.word++;
    if (refusals[letter]) throw { code: refusals[letter], message: refusals[letter] };
  };
  const queue = guessQueue({ send, word: () => seen.word, refused: (text) => seen.told.push(text), changed() {} });
  return async (letters) => {
    await Promise.all([...letters].map((letter) => queue.add(letter, true)));
    return [seen.sent.join(""), ...seen.told];
  };
}

test("a letter behind a double tap or a repeated letter is still played", async () => {
  assert.deepEqual(await game()("aae"), ["ae"]);
  assert.deepEqual(await game({ a: "already_guessed" })("ae"), ["ae", "already_guessed"]);
});

test("letters that wait are dropped when the turn or the word has gone", async () => {
  assert.deepEqual(await game({ b: "not_your_turn" })("abcd"), ["ab", "not_your_turn"]);
  assert.deepEqual(await game()("a!c"), ["a!"]);
});
