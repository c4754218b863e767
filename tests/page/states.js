/** Small states for the tests, and the English catalogue. */

import { readFileSync } from "node:fs";
import { useCatalogue } from "../../server/static/base/sentences.js";

export const speak = (code) =>
  useCatalogue(code, JSON.parse(readFileSync(new URL(`../../shared/locales/${code}.json`, import.meta.url))));
speak("en");

/** A player's id is their name. */
export const player = (name, more) => ({
  id: name,
  name,
  role: "player",
  connected: true,
  vote: null,
  team: null,
  can: [],
  ...more,
});
export const board = (id, more) => ({
  id,
  players: [],
  rank: 1,
  score: 0,
  found: 0,
  place: null,
  outcome: null,
  ...more,
});
export const state = (more) => ({
  kind: "party",
  phase: "guessing",
  settings: {},
  players: [player("Ann"), player("Bob")],
  round: { play: "together", outcome: null },
  turn: null,
  chooser: null,
  board: null,
  boards: [],
  podium: [],
  events: [],
  match_rounds: 1,
  ...more,
});
