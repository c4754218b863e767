/** The room screen: hands each state to its parts, and offers what `can` allows. */

import { drawBoard } from "./board.js";
import { drawClock } from "./clock.js";
import { ask } from "./connection.js";
import { $, all, attempt, dialog, drawList, field, make, onSubmit } from "./dom.js";
import { clearFeed, showEvents } from "./feed.js";
import { loadInvite } from "./invite.js";
import { drawKeyboard } from "./keyboard.js";
import { drawStreak } from "./leaders.js";
import { drawPlayers } from "./players.js";
import { leave } from "./session.js";
import { changeSettings } from "./setup.js";
import { detail, headline, isAlone, progress, skipLabel, summary } from "./wording.js";

/** @import { Player, State } from "./protocol.js" */

/** @type {State} */
let shown;
let wasMyMove = false;

/** @param {State} state @param {Player} me @param {boolean} isFirst */
export function showRoom(state, me, isFirst) {
  shown = state;
  if (isFirst) loadInvite(state.room);
  $("room").dataset.phase = state.phase;
  $("room").classList.toggle("alone", isAlone(state));
  document.documentElement.classList.toggle("watching", me.role === "watcher");
  for (const code of all("[data-code]")) code.textContent = state.room;
  $("progress").textContent = progress(state);
  $("detail").textContent = detail(state, me);
  drawList($("summary"), summary(state), (fact) => make("li", "", fact));
  drawActions(state, me);
  drawBoard(state);
  drawKeyboard(state, me);
  drawPlayers(state, me);
  drawClock(state.ms_left);
  drawStreak(state, me, isFirst);
  drawBanner(state, me);
  showEvents(state, me);
}

export function hideRoom() {
  document.documentElement.classList.remove("watching");
  document.title = "Hangman";
  wasMyMove = false;
  drawClock(null);
  clearFeed();
}

/** @param {State} state @param {Player} me */
function drawActions(state, me) {
  for (const element of all("[data-can]")) element.hidden = !me.can.includes(element.dataset.can ?? "");
  $("sit").hidden = !(me.can.includes("watch") && me.role === "watcher");
  $("stand").hidden = !(me.can.includes("watch") && me.role === "player") || isAlone(state);
  $("start").textContent = state.paused ? "Resume" : "Start the game";
  $("skip").textContent = skipLabel(state);
  // Allowed, but nobody needs to hurry their own turn, a bot or a vote of one.
  $("skip").hidden ||= isAlone(state) ? state.phase !== "reveal" : (state.turn?.player ?? state.chooser) === me.id;
  $("yes").ariaPressed = String(me.vote === true);
  $("no").ariaPressed = String(me.vote === false);
  $("chat").hidden = $("show-chat").hidden = !state.settings.chat || isAlone(state);
  $("talk-title").textContent = $("chat").hidden ? "Moves" : "Moves and chat";
  if ($("set-word").hidden) /** @type {HTMLFormElement} */ ($("set-word")).reset();
}

/** @param {State} state @param {Player} me */
function drawBanner(state, me) {
  const isMyMove = me.can.includes("guess") || me.can.includes("set_word");
  const isOver = state.phase === "reveal" || state.phase === "voting";
  $("status").textContent = headline(state, me);
  $("banner").className = isMyMove ? "mine" : (isOver && state.round?.outcome) || "";
  document.title = `${isMyMove ? "Your turn · " : ""}Hangman ${state.room}`;
  // A control that goes away would take a screen reader's place on the page with it.
  if (document.activeElement?.closest("[hidden]") || document.activeElement === document.body) {
    $("status").focus({ preventScroll: true });
  }
  if (isMyMove && !wasMyMove) {
    if (!isAlone(state) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    if (!field("line").value) scrollTo(0, 0);
    if (me.can.includes("set_word") && !field("line").value) $("secret").focus();
  }
  wasMyMove = isMyMove;
}

$("start").onclick = () => attempt(ask("start"));
$("skip").onclick = () => attempt(ask("skip"));
$("sit").onclick = () => attempt(ask("watch", { on: false }));
$("stand").onclick = () => attempt(ask("watch", { on: true }));
$("yes").onclick = () => attempt(ask("vote", { again: true }));
$("no").onclick = () => (isAlone(shown) ? leave() : attempt(ask("vote", { again: false })));
$("configure").onclick = () => attempt(changeSettings(shown));
$("show-menu").onclick = () => dialog("menu").showModal();
$("show-chat").onclick = () => $("line").focus();
$("leave").onclick = leave;
onSubmit("set-word", () => attempt(ask("set_word", { word: field("secret").value, hint: field("secret-hint").value })));
