/** The room screen: hands each state to its parts, and offers what `can` allows. */

import { ask } from "../base/connection.js";
import { $, all, attempt, dialog, drawList, field, make } from "../base/dom.js";
import { confirm } from "../base/question.js";
import { hasSentence, t, translate } from "../base/sentences.js";
import { leave } from "../base/session.js";
import { isAlone, outcomeOf } from "../base/state.js";
import { isWriting, offerFocus } from "../base/typing.js";
import { drawStreak } from "../home/record.js";
import { drawHost } from "../host/host.js";
import { isReportUnsaved, saveReport } from "../host/report.js";
import { drawBoard } from "./board.js";
import { drawClock } from "./clock.js";
import { drawDaily } from "./daily.js";
import { clearFeed, showEvents, showFinishes } from "./feed.js";
import { loadInvite } from "./invite.js";
import { drawKeyboard } from "./keyboard.js";
import { drawPlayers } from "./players.js";
import { celebrate, drawPodium } from "./podium.js";
import { drawRace } from "./race.js";
import { drawReview } from "./review.js";
import { details, headline, progress, summary, waiting } from "./wording.js";

/** @import { Answers, Board, Player, State } from "../base/protocol.js" */

/** @type {State} */
let shown;
/** @type {Player} */
let viewer;
/** @type {Answers["info"] | null} */
let info = null;
let wasMyMove = false;
let hadWon = false;

/** @param {State} state @param {Player} me @param {boolean} isFirst */
export function showRoom(state, me, isFirst) {
  shown = state;
  viewer = me;
  if (isFirst) loadInvite(state.room);
  if (isFirst && !info) loadTitles();
  chooseLayout(state, me);
  drawFacts(state, me);
  drawHost(state, me);
  drawDaily(state.daily);
  drawActions(state, me);
  drawPodium(state);
  drawBoard(state);
  drawKeyboard(state, me);
  drawPlayers(state, me);
  drawRace(state);
  drawClock(state.ms_left);
  drawStreak(state, me, isFirst);
  drawReview(state, me);
  drawBanner(state, me, isFirst);
  showFinishes(state);
  showEvents(state, me);
}

/** Moves on the other boards. @param {{version: number, boards: Board[]}} progress */
export function showProgress({ version, boards }) {
  if (!shown || version < shown.version) return;
  shown = { ...shown, boards };
  drawRace(shown);
  showFinishes(shown);
}

export function hideRoom() {
  document.documentElement.classList.remove("projector");
  document.title = t("app.title");
  wasMyMove = false;
  drawClock(null);
  drawDaily(null);
  clearFeed();
}

async function loadTitles() {
  info = await ask("info").catch(() => null);
  drawFacts(shown, viewer);
}

/** @param {State} state @param {Player} me */
function chooseLayout(state, me) {
  const phase = state.daily?.share ? "reveal" : state.phase;
  const isRacing = state.boards.length > 0 && phase !== "lobby" && phase !== "choosing";
  const inLine = state.players.filter((player) => player.in_line && player.team === me.team);
  const room = $("room");
  room.dataset.phase = phase;
  room.classList.toggle("alone", isAlone(state));
  room.classList.toggle("wordless", !state.round);
  room.classList.toggle(
    "queued",
    me.role === "player" && Boolean(state.turn) && inLine.length > 1 && state.round?.play !== "race",
  );
  room.classList.toggle("people-first", Boolean(me.team) || state.host !== me.id);
  room.classList.toggle("daily", Boolean(state.daily));
  room.classList.toggle("racing", isRacing);
  room.classList.toggle("boardless", isRacing && state.board === null);
  document.documentElement.classList.toggle("locked", Boolean(state.settings.locked));
  // Someone who was made to watch is still at the table.
  document.documentElement.classList.toggle("projector", me.role === "watcher" && !me.why);
}

/** @param {State} state @param {Player} me */
function drawFacts(state, me) {
  const packTitle = (/** @type {string} */ pack) => info?.packs?.find(({ name }) => name === pack)?.title ?? pack;
  const play = state.round?.play ?? state.settings.play;
  for (const code of all("[data-code]")) code.textContent = state.room;
  $("progress").textContent = progress(state, me, packTitle);
  $("detail").textContent = [...details(state, me), waiting(state, me)].join(" ").trim();
  $("how").textContent = hasSentence(`how.${play}`) ? t(`how.${play}`) : "";
  drawList($("summary"), summary(state, me, packTitle), (fact) => make("li", "", fact));
  drawList($("notes"), state.notes.map(translate), (note) => make("li", "", note));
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
  $("start").textContent = state.paused ? t("host.resume") : t("room.start");
  $("yes").setAttribute("aria-pressed", String(me.vote === true));
  $("no").setAttribute("aria-pressed", String(me.vote === false));
  $("chat").hidden = $("show-chat").hidden = !hasChat;
  $("talk-title").textContent = hasChat ? t("feed.moves_and_chat") : t("feed.moves");
  const hasEscape = me.can.includes("guess") && matchMedia("(hover: hover)").matches;
  field("line").placeholder = hasEscape ? t("chat.escape") : t("chat.placeholder");
  $("actions").hidden = all("#actions > :not([hidden])").length === 0;
}

/** @param {State} state @param {Player} me @param {boolean} isFirst */
function drawBanner(state, me, isFirst) {
  const isMyMove = me.can.includes("guess") || me.can.includes("set_word");
  const phase = $("room").dataset.phase;
  const outcome = phase === "lobby" || phase === "choosing" ? null : outcomeOf(state);
  $("status").textContent = headline(state, me);
  const result = !state.paused && (outcome === "won" || outcome === "lost") ? outcome : "";
  $("banner").className = isMyMove ? "mine" : result;
  document.title = isMyMove ? t("room.title_your_turn", { room: state.room }) : t("room.title", { room: state.room });
  // A control that goes away would take a screen reader's place on the page with it.
  if (document.activeElement?.closest("[hidden]") || document.activeElement === document.body) offerFocus("status");
  if (isMyMove && !wasMyMove) {
    if (!isAlone(state) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    if (!isWriting()) scrollTo(0, 0);
    if (me.can.includes("set_word")) offerFocus("secret");
  }
  if (outcome === "won" && !hadWon && !isFirst) celebrate();
  hadWon = outcome === "won";
  wasMyMove = isMyMove;
}

function askToLeave() {
  const go = () => attempt(leave());
  const closes = shown.settings.lesson && shown.owner === viewer.id;
  const answers = [{ label: closes ? t("leave.close") : t("leave.room"), act: go, look: "bad" }];
  if (viewer.can.includes("report") && isReportUnsaved()) {
    const act = async () => (await attempt(saveReport())) && go();
    answers.unshift({ label: t("leave.save_first"), act, look: "primary" });
  }
  const cost = shown.daily ? t("leave.daily") : closes ? t("leave.lesson") : t("leave.cost");
  confirm(t("leave.question"), cost, answers);
}

$("start").onclick = () => attempt(ask("start"));
$("sit").onclick = () => attempt(ask("watch", { on: false }));
$("stand").onclick = () => attempt(ask("watch", { on: viewer.role !== "watcher" }));
$("yes").onclick = () => attempt(ask("vote", { again: true }));
$("no").onclick = () => attempt(isAlone(shown) ? leave() : ask("vote", { again: false }));
$("done").onclick = () => attempt(leave());
$("show-menu").onclick = () => dialog("menu").showModal();
$("show-chat").onclick = () => $("line").focus();
$("leave").onclick = askToLeave;
