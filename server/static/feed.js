/** What happened and what was said: the list, the line under the board, and the screen reader's share. */

import { ask } from "./connection.js";
import { $, attempt, field, make, onSubmit, toast } from "./dom.js";
import { headline, sentence, spokenWord } from "./wording.js";

/** @import { Chat, Player, State } from "./protocol.js" */

const MOST_LINES = 100;
const MOVES = ["guessed", "solved", "solve_failed", "timed_out", "abandoned"];
/** @type {string[]} */
let alreadySpoken = [];

/** @param {State} state @param {Player} me */
export function showEvents(state, me) {
  const told = [];
  for (const event of state.events) {
    const text = sentence(event, me);
    if (event.type === "round_started") $("latest").replaceChildren();
    if (!text) continue;
    const look = event.count || event.type === "solved" ? "hit" : MOVES.includes(event.type) ? "miss" : "";
    addLine(make("li", `event ${look}`, text));
    told.push(text);
    if (look) $("latest").replaceChildren(make("span", look, text));
    if (event.type === "stopped" || (event.type === "benched" && event.player === me.id)) toast(text);
  }
  const board =
    state.phase === "guessing" && state.round ? [spokenWord(state.round), `${$("lives").textContent}.`] : [];
  const facts = [...board, board.length ? ($("hint").textContent ?? "") : "", headline(state, me)];
  // Only what changed, but the whole board when a turn of one's own begins.
  const isMyNewTurn = me.can.includes("guess") && !alreadySpoken.includes(`${state.turn?.number}`);
  speak([...told, ...facts.filter((fact) => isMyNewTurn || !alreadySpoken.includes(fact))].join(" "));
  alreadySpoken = [...facts, `${state.turn?.number}`];
}

/** @param {Chat} line */
export function showChat({ name, text }) {
  const parts = () => [make("bdi", "speaker", name), " ", make("bdi", "", text)];
  addLine(make("li", "", ...parts()));
  // On a phone the list is out of sight, below the keys.
  $("heard").replaceChildren(make("span", "", ...parts()));
  speak(`${name} says: ${text}`);
}

export function clearFeed() {
  for (const id of ["feed", "latest", "heard", "spoken"]) $(id).replaceChildren();
  alreadySpoken = [];
}

/** @param {HTMLElement} line */
function addLine(line) {
  const feed = $("feed");
  const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  feed.append(line);
  if (feed.children.length > MOST_LINES) feed.firstElementChild?.remove();
  if (isAtEnd) feed.scrollTop = feed.scrollHeight;
}

/** @param {string} text */
function speak(text) {
  if (!text.trim()) return;
  $("spoken").append(make("p", "", text));
  if ($("spoken").children.length > 3) $("spoken").firstElementChild?.remove();
}

onSubmit("chat", async () => {
  const text = field("line").value;
  field("line").value = "";
  if (!(await attempt(ask("chat", { text })))) field("line").value ||= text;
});
