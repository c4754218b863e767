import assert from "node:assert/strict";
import { test } from "node:test";
import { t, translate } from "../../server/static/base/sentences.js";
import { audience, capitalOf, eventText, headline, progress, tags, waiting } from "../../server/static/room/wording.js";
import { board, player, speak, state } from "./states.js";

const ann = player("Ann");

test("a vote is told the right way round", () => {
  const players = [player("Ann", { vote: true }), player("Bob", { vote: false }), player("Cy", { vote: true })];
  const voting = state({ phase: "voting", players });
  assert.equal(tags(voting, players[2], ann), "voted yes");
  assert.equal(tags(voting, players[1], ann), "voted no");
  assert.equal(waiting(voting, ann), "2 yes, 1 no");
});

test("an event is told by the sentence that the server names, or not at all", () => {
  const told = (event) => eventText({ name: "Bob", ...event }, "tr", () => "Español");
  assert.equal(told({ sentence: "event.guessed", letter: "i", count: 0 }), "Bob guessed İ: a miss");
  assert.equal(told({ sentence: "event.of_a_newer_server" }), "");
  assert.match(told({ changes: { pack: "spanish" } }), /Español/);
  assert.equal(capitalOf("ß", "de"), "ß");
});

test("the queue is counted within one's own team", () => {
  const players = ["Ann", "Bob", "Cy", "Di", "Ed"].map((name, index) =>
    player(name, { in_line: true, team: 1 + (index % 2) }),
  );
  const [cyMoves, edMoves] = ["Cy", "Ed"].map((name) => state({ players, turn: { player: name } }));
  assert.equal(waiting(cyMoves, players[0]), "There are 2 turns before yours.");
  assert.equal(waiting(edMoves, players[0]), "You are next.");
  assert.equal(
    progress(cyMoves, players[0], () => ""),
    "Red Foxes: Cy, Ed",
  );
});

test("under a podium the headline is about the match, and not the last word", () => {
  const ended = state({ phase: "voting", board: 1, boards: [board(1, { place: 1, outcome: "won" })] });
  const podium = (...places) => places.map((place, index) => ({ place, name: ["Bob", "Ann"][index], medal: true }));
  assert.equal(headline(ended, ann), "Found it! Place 1");
  assert.equal(headline({ ...ended, podium: podium(1, 2) }, ann), "The match goes to Bob!");
  assert.equal(headline({ ...ended, podium: podium(1, 1) }, ann), "First place is shared!");
});

test("the chat says who reads it", () => {
  const playing = (play, outcome, more) =>
    state({ round: { play }, board: 1, boards: [board(1, { outcome })], ...more });
  assert.match(audience(playing("race", null), ann), /Everyone/);
  assert.match(audience(playing("race", "won"), ann), /finished/);
  assert.match(audience(playing("teams", null), ann), /your team/);
  assert.match(audience(playing("teams", null, { board: null }), ann), /do not read/);
  assert.match(audience(playing("teams", "won", { phase: "reveal" }), ann), /Everyone/);
});

test("a sentence takes its language's plural, and an unknown one is shown as the server wrote it", () => {
  speak("pl");
  assert.deepEqual(
    [1, 3, 5].map((count) => t("stats.misses", { count })),
    ["1 pudło", "3 pudła", "5 pudeł"],
  );
  assert.equal(translate({ key: "note.newer", message: "As sent." }), "As sent.");
  speak("en");
});
