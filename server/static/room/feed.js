/** What happened and what was said: the list, the line under the board, and the screen reader's share. */

import { ask } from "../base/connection.js";
import { $, attempt, field, make, onSubmit, toast, withNames } from "../base/dom.js";
import { t, translate } from "../base/sentences.js";
import { openSheet } from "./layout.js";
import { boardName, capitalOf, details, eventText, headline, notesOf, spokenWord } from "./wording.js";

/** @import { Chatted, GameEvent, Player, State } from "../base/messages.js" */

const MOST_LINES = 100;
const SMALL_ROOM = 8;
const PLACES_TOLD = 3;
const MOVES = ["guessed", "solved", "solve_failed", "solve_missed", "timed_out", "skipped"];
// In a large room these would drown a screen reader, unless they are one's own.
const COMINGS_AND_GOINGS = ["joined", "left", "dropped", "returned", "stood_up", "sat_down", "team_changed", "voted"];
/** @type {string[]} */
let alreadySpoken = [];
/** @type {Set<string>} */
const finishesTold = new Set();
let isFollowing = true;

/** @param {State} state @param {Player} me @param {(pack: string) => string} packTitle */
export function showEvents(state, me, packTitle) {
  const told = [];
  for (const event of state.events) {
    const text = eventText(event, state.language, packTitle);
    if (event.type === "round_started") $("latest").replaceChildren();
    // A challenge is played as a race, but has nobody to beat or to wait for.
    if (!text || (state.challenge && event.type.startsWith("board_"))) continue;
    const look = lookOf(event);
    const parts = () =>
      withNames(text, [event.name, event.word, event.letter && capitalOf(event.letter, state.language)]);
    addLine(make("li", `event ${look}`, ...parts()));
    const isNoise = state.players.length > SMALL_ROOM && COMINGS_AND_GOINGS.includes(event.type);
    if (!isNoise || event.player === me.id) told.push(text);
    if (look) $("latest").replaceChildren(make("span", look, ...parts()));
    if (event.type === "stopped" || event.type === "readmitted") toast(text);
  }
  announce([...told, ...newsToSpeak(state, me)]);
}

/** Only a move has a look. @param {GameEvent} event */
function lookOf({ type, count }) {
  if (!MOVES.includes(type)) return "";
  return type === "solved" || (type === "guessed" && count) ? "hit" : "miss";
}

/** Only what changed, but the whole board when a turn of one's own begins. @param {State} state @param {Player} me */
function newsToSpeak(state, me) {
  const { round, turn } = state;
  const isPlaying = state.phase === "guessing" && round;
  const board = isPlaying ? [spokenWord(round, state.language), $("hint").textContent] : [];
  if (isPlaying && (state.board !== null || !state.boards.length)) board.splice(1, 0, $("lives").textContent);
  const lasting = [...details(state, me), ...notesOf(state).map(translate)];
  const facts = [...board, headline(state, me), ...lasting].map((fact) => fact ?? "");
  const isMyNewTurn = me.can.includes("guess") && !alreadySpoken.includes(`${turn?.number}`);
  const fresh = facts.filter((fact) => !alreadySpoken.includes(fact) || (isMyNewTurn && !lasting.includes(fact)));
  alreadySpoken = [...facts, `${turn?.number}`];
  return fresh;
}

/** The milestones of a race: the first few to find the word. @param {State} state */
export function showFinishes(state) {
  for (const board of state.boards) {
    const finish = `${state.round?.number} ${board.id}`;
    if (!board.place || board.place > PLACES_TOLD || board.id === state.board || finishesTold.has(finish)) continue;
    finishesTold.add(finish);
    const text = t("race.finished", { name: boardName(state, board), place: board.place });
    addLine(make("li", "event hit", text));
    announce([text]);
  }
}

/** @param {Chatted} line */
export function showChat({ name, text }) {
  const parts = () => [make("bdi", "speaker", name), " ", make("span", { dir: "auto" }, text)];
  addLine(make("li", "", ...parts()));
  // For screens on which the list is a closed sheet.
  $("show-chat").classList.toggle("unread", !$("line").offsetWidth);
  $("heard").replaceChildren(make("span", "", ...parts()));
  announce([t("chat.says", { name, text })]);
}

export function clearFeed() {
  for (const id of ["feed", "latest", "heard", "spoken"]) $(id).replaceChildren();
  alreadySpoken = [];
  finishesTold.clear();
  $("show-chat").classList.remove("unread");
  isFollowing = true;
}

/** @param {HTMLElement} line */
function addLine(line) {
  $("feed").append(line);
  if ($("feed").children.length > MOST_LINES) $("feed").firstElementChild?.remove();
  // With the next frame, so that a state with several events is laid out once.
  requestAnimationFrame(follow);
}

function follow() {
  if (isFollowing) $("feed").scrollTop = $("feed").scrollHeight;
}

/** A full stop makes a screen reader pause. @param {string[]} lines */
function announce(lines) {
  const text = lines.flatMap((line) => (line ? line.replace(/[^.!?]$/u, "$&.") : [])).join(" ");
  if (!text) return;
  $("spoken").append(make("p", "", text));
  if ($("spoken").children.length > 3) $("spoken").firstElementChild?.remove();
}

// Only the reader's own scrolling stops the list from following, and a change of layout starts it again.
$("feed").onscroll = () => {
  const { scrollHeight, scrollTop, clientHeight } = $("feed");
  isFollowing = scrollHeight - scrollTop - clientHeight < 40;
};
new ResizeObserver(() => {
  isFollowing = true;
  follow();
}).observe($("feed"));

$("show-chat").onclick = () => {
  $("show-chat").classList.remove("unread");
  openSheet("talk");
  $("line").focus();
};
// Send leaves the focus in the line, so that the next sentence is not taken for guesses.
$("chat").onclick = () => $("line").focus();
onSubmit("chat", async () => {
  const text = field("line").value;
  field("line").value = "";
  if (!(await attempt(ask("chat", { text })))) field("line").value ||= text;
});
