/** The room screen: hands each state to its parts, and offers what `can` allows. */

import { ask } from "../base/connection.js";
import { $, all, attempt, drawList, field, make, openDialog, withNames } from "../base/dom.js";
import { confirm } from "../base/question.js";
import { hasSentence, t, translate } from "../base/sentences.js";
import { leave } from "../base/session.js";
import { isAlone, isBeforeWord, moverOf, nameOf, outcomeOf } from "../base/state.js";
import { offerFocus } from "../base/typing.js";
import { packTitle, serverInfo } from "../home/packs.js";
import { drawStreak } from "../home/record.js";
import { drawHost } from "../host/host.js";
import { askToEndLesson } from "../host/lesson.js";
import { closeAnswer, drawAnswer } from "./answer.js";
import { keepAwake } from "./awake.js";
import { drawBoard } from "./board.js";
import { drawChallenge } from "./challenge.js";
import { drawClock } from "./clock.js";
import { cuesFor } from "./cues.js";
import { drawDaily } from "./daily.js";
import { clearFeed, showEvents, showFinishes } from "./feed.js";
import { loadInvite } from "./invite.js";
import { followKeyboard } from "./keyboard.js";
import { drawKeys } from "./keys.js";
import { closeSheet, refit } from "./layout.js";
import { drawPlayers } from "./players.js";
import { celebrate, drawPodium } from "./podium.js";
import { drawRace } from "./race.js";
import { drawReview } from "./review.js";
import { drawSetter } from "./setter.js";
import { drawSound, play } from "./sound.js";
import { drawSpeech, forgetQuestion } from "./speech.js";
import { audience, details, headline, notesOf, progress, startLabel, summary, waiting } from "./wording.js";

/** @import { Board, Player, State } from "../base/messages.js" */

/** @type {State} */
let shown;
/** @type {Player} */
let viewer;
/** @type {Awaited<ReturnType<typeof serverInfo>> | null} */
let info = null;
let wasMyMove = false;
let hadWon = false;

/** @param {State} state @param {Player} me @param {boolean} isFirst */
export function showRoom(state, me, isFirst) {
  const before = shown;
  shown = state;
  viewer = me;
  if (isFirst) {
    loadInvite(state.room);
    // The headline is out of date while there is no connection, so the notice takes its place.
    $("banner").append($("offline"));
    if (!info) loadTitles();
  }
  chooseLayout(state, me);
  drawFacts(state, me);
  drawHost(state, me);
  drawActions(state, me);
  drawPodium(state);
  drawBoard(state);
  drawSpeech(state, me);
  drawKeys(state, me);
  drawAnswer(state, me);
  followKeyboard(state, me);
  drawPlayers(state, me);
  drawRace(state);
  drawClock(state.ms_left, state.phase === "guessing" && (me.can.includes("guess") || isWatching(me)));
  drawStreak(state, me, isFirst);
  drawReview(state, me);
  drawBanner(state, me, isFirst);
  showFinishes(state);
  showEvents(state, me, titleOf);
  refit();
  drawSetter(state, me);
  keepAwake(state.phase === "guessing" && !state.paused);
  const isProjector = document.documentElement.classList.contains("projector");
  drawSound(state.kind === "lesson" && state.owner !== me.id && !isProjector);
  if (!isFirst) play(...cuesFor(before, state, me));
}

/** Moves on the other boards. @param {{version: number, boards: Board[]}} progress */
export function showProgress({ version, boards }) {
  if (!shown || version < shown.version) return;
  const before = shown;
  shown = { ...shown, boards, events: [] };
  drawRace(shown);
  showFinishes(shown);
  refit();
  play(...cuesFor(before, shown, viewer));
}

export function hideRoom() {
  document.documentElement.classList.remove("projector");
  document.title = t("app.title");
  wasMyMove = false;
  drawClock(null);
  drawDaily(null);
  clearFeed();
  closeSheet();
  closeAnswer();
  keepAwake(false);
  forgetQuestion();
  document.body.prepend($("offline"));
}

/** Only one who chose to watch counts, since someone who was made to is still at the table. @param {Player} me */
const isWatching = (me) => me.role === "watcher" && !me.why;

/** @param {string} pack */
const titleOf = (pack) => (info ? packTitle(info, pack) : "");

async function loadTitles() {
  info = await serverInfo().catch(() => null);
  drawFacts(shown, viewer);
}

/** @param {State} state @param {Player} me */
function chooseLayout(state, me) {
  const phase = state.daily?.share ? "reveal" : state.phase;
  const isRacing = state.boards.length > 0 && !state.challenge && !isBeforeWord(state);
  const inLine = state.players.filter((player) => player.in_line && player.team === me.team);
  const room = $("room");
  room.dataset.phase = phase;
  room.classList.toggle("in-play", phase !== "lobby");
  room.classList.toggle("in-teams", state.round?.play === "teams");
  room.classList.toggle("alone", isAlone(state));
  room.classList.toggle("wordless", !state.round);
  room.classList.toggle(
    "queued",
    me.role === "player" && Boolean(state.turn) && inLine.length > 1 && state.round?.play !== "race",
  );
  room.classList.toggle("people-first", Boolean(me.team) || state.host !== me.id);
  room.classList.toggle("unaccompanied", Boolean(state.daily || state.challenge));
  room.classList.toggle("racing", isRacing);
  room.classList.toggle("boardless", isRacing && state.board === null);
  room.classList.toggle("watching", isWatching(me));
  // The invitation is also in a dialog, outside the room.
  document.documentElement.classList.toggle("locked", Boolean(state.settings.locked));
}

/** @param {State} state @param {Player} me */
function drawFacts(state, me) {
  const how = state.challenge ? "how.challenge" : `how.${state.round?.play ?? state.settings.play}`;
  $("progress").textContent = progress(state, me, titleOf);
  $("detail").textContent = [...details(state, me), waiting(state, me)].join(" ").trim();
  drawDaily(state.daily, titleOf(String(state.settings.pack)));
  $("how").textContent = hasSentence(how) ? t(how) : "";
  drawList($("summary"), summary(state, me, titleOf), (fact) => make("li", "", fact));
  drawList($("notes"), notesOf(state), (note) =>
    make("li", note.key?.startsWith("note.sitting_") ? "winner" : "", translate(note)),
  );
}

/** @param {State} state @param {Player} me */
function drawActions(state, me) {
  const hasChat = Boolean(state.settings.chat) && !isAlone(state);
  for (const element of all("[data-can]")) element.hidden = !me.can.includes(element.dataset.can ?? "");
  // A teacher who only watches finds it in the menu, and not on the projector.
  const maySit = me.can.includes("watch") && me.role === "watcher";
  $("sit").hidden = !maySit || (state.host === me.id && !me.why);
  $("stand").hidden = !me.can.includes("watch") || (isAlone(state) && !maySit);
  $("stand").textContent = maySit ? t("room.take_seat") : t("room.stand");
  $("start").textContent = startLabel(state);
  const hasEnded = Boolean(state.daily?.share || (state.challenge && state.round?.outcome));
  $("done").hidden = !hasEnded;
  $("done").textContent = state.challenge?.done === false ? t("run.stop") : t("daily.done");
  // Leaving a challenge loses nothing, so it must not look as if it did.
  $("leave").textContent = state.challenge ? $("done").textContent : t("leave.room");
  $("leave").classList.toggle("bad", !state.challenge);
  $("yes").setAttribute("aria-pressed", String(me.vote === true));
  $("no").setAttribute("aria-pressed", String(me.vote === false));
  $("chat").hidden = !hasChat;
  $("show-chat").hidden = isAlone(state);
  $("show-chat-label").textContent = hasChat ? t("room.chat") : t("feed.moves");
  $("talk-title").textContent = hasChat ? t("feed.moves_and_chat") : t("feed.moves");
  $("audience").textContent = hasChat ? audience(state, me) : "";
  const hasEscape = me.can.includes("guess") && matchMedia("(hover: hover)").matches;
  field("line").placeholder = hasEscape ? t("chat.escape") : t("chat.placeholder");
  drawChallenge(state);
  $("actions").hidden = all("#actions > :not([hidden])").length === 0;
}

/** @param {State} state @param {Player} me @param {boolean} isFirst */
function drawBanner(state, me, isFirst) {
  const isMyMove = me.can.includes("guess") || me.can.includes("set_word");
  const outcome = isBeforeWord(state) && !state.daily?.share ? null : outcomeOf(state);
  const isChampion = state.podium.some(({ player, place, medal }) => player === me.id && place === 1 && medal);
  const text = headline(state, me);
  const waitedFor = nameOf(state, moverOf(state) ?? state.host);
  if ($("status").textContent !== text) $("status").replaceChildren(...withNames(text, [waitedFor]));
  // Such a headline is about all the words, and must not take the colour of the last.
  const isSummary = state.podium.length > 1 || (state.challenge?.done && state.challenge.total > 1);
  const result = isSummary ? (outcome && isChampion ? "won" : "") : outcome;
  $("banner").className = isMyMove ? "mine" : state.paused ? "" : (result ?? "");
  document.title = isMyMove ? t("room.title_your_turn", { room: state.room }) : t("room.title", { room: state.room });
  // A control that goes away would take a screen reader's place on the page with it.
  if (document.activeElement?.closest("[hidden]") || document.activeElement === document.body) offerFocus("status");
  if (isMyMove && !wasMyMove && !isAlone(state) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  const hasWon = outcome === "won" || result === "won";
  if (hasWon && !hadWon && !isFirst) celebrate();
  hadWon = hasWon;
  wasMyMove = isMyMove;
}

function askToLeave() {
  const go = () => attempt(leave());
  if (shown.challenge) return go();
  if (shown.kind === "lesson" && shown.owner === viewer.id) return askToEndLesson();
  confirm(t("leave.question"), shown.daily ? t("leave.daily") : t("leave.cost"), [{ label: t("leave.room"), act: go }]);
}

$("start").onclick = () => attempt(ask("start"));
$("sit").onclick = () => attempt(ask("watch", { on: false }));
$("stand").onclick = () => attempt(ask("watch", { on: viewer.role !== "watcher" }));
$("yes").onclick = () => attempt(ask("vote", { again: true }));
$("no").onclick = () => attempt(isAlone(shown) ? leave() : ask("vote", { again: false }));
$("done").onclick = () => attempt(leave());
$("show-menu").onclick = () => openDialog("menu");
$("leave").onclick = askToLeave;
