/** The host's controls. Pause and Skip keep their places in the bar, and the rest are one tap away. */

import { ask } from "../base/connection.js";
import { $, all, attempt, button, dialog, drawList, field, make, openDialog } from "../base/dom.js";
import { BOT_LEVELS } from "../base/protocol.js";
import { confirm } from "../base/question.js";
import { hasSentence, t } from "../base/sentences.js";
import { isAlone, isBetweenMatches, moverOf } from "../base/state.js";
import { withEmblem } from "../base/teams.js";
import { setHomework, showRoomReport } from "./lesson.js";
import { everyone, followPeople, isDeclined, mayManage, mergeOffer, showPerson } from "./person.js";
import { changeSettings } from "./setup.js";

/** @import { Player, State } from "../base/messages.js" */

/** @type {State} */
let shown;
/** @type {Player} */
let viewer;
let isAskingToEndWord = false;

/** @param {State} state @param {Player} me */
export function drawHost(state, me) {
  shown = state;
  viewer = me;
  followPeople(state, me);
  const can = (/** @type {string} */ command) => me.can.includes(command);
  const isHost = state.host === me.id && !state.daily && !state.challenge;
  // Alone there is seldom a clock to stop, or anyone to wait for.
  $("pause").hidden =
    !isHost || (isAlone(state) && state.ms_left === null && state.players.length === 1 && !state.paused);
  $("skip").hidden = !isHost || (isAlone(state) && state.phase !== "reveal" && !endsWord(state));
  $("show-host").hidden = !isHost;
  if (!isHost) dialog("host").close();
  drawTool("pause", state.paused ? t("host.resume") : t("host.pause"), can(state.paused ? "start" : "pause"));
  $("pause").classList.toggle("paused", state.paused);
  $("pause")
    .querySelector("path")
    ?.setAttribute("d", state.paused ? "m7 5 12 7-12 7z" : "M8 5v14m8-14v14");
  drawSkip(state, me);
  $("configure").hidden = !can("configure") || !isBetweenMatches(state);
  $("host-report").hidden = !can("report");
  const isAfterLesson = can("report") && state.kind === "lesson" && state.round && isBetweenMatches(state);
  $("lesson-report").hidden = $("lesson-homework").hidden = !isAfterLesson;
  $("host-shuffle").hidden = $("shuffle").hidden = !can("shuffle");
  $("readmit").hidden = !can("readmit");
  field("stop").disabled = !can("stop");
  field("host-bots").disabled = !can("add_bot");
  field("lock").checked = Boolean(state.settings.locked);
  field("allow-chat").checked = Boolean(state.settings.chat);
  for (const place of all(".bots")) if (!place.children.length) place.append(...botButtons());
  drawNames(state, me);
  drawOffers(state, me);
}

/** @param {State} state @param {Player} me */
function drawOffers(state, me) {
  const merges = me.can.includes("merge") ? state.merge_offers.filter((offer) => !isDeclined(offer)) : [];
  const changes = me.can.includes("configure") ? state.offers.filter(({ key }) => hasSentence(key)) : [];
  drawList($("offers"), [...merges.slice(0, 1), ...changes], (offer) => {
    if ("into" in offer) return mergeOffer(offer, undefined, () => drawOffers(shown, viewer));
    return button("good small", () => configure(offer.settings), t(offer.key));
  });
}

/** @param {string} id @param {string} label @param {boolean} isEnabled */
function drawTool(id, label, isEnabled) {
  /** @type {Element} */ ($(id).lastElementChild).textContent = label;
  field(id).disabled = !isEnabled;
}

/** @param {State} state */
const endsWord = ({ phase, boards }) => phase === "guessing" && boards.length > 0;
/** What the host is looking at, so that a skip that arrives late skips nobody else. @param {State} state */
const skipOf = (state) => ({
  phase: state.phase,
  round: state.round?.number,
  turn: endsWord(state) ? null : state.turn?.number,
  player: state.chooser,
});

/** @param {State} state */
function skipLabel(state) {
  if (endsWord(state)) return t("host.end_word");
  if (state.phase === "reveal") return t("host.next_word");
  return state.phase === "voting" ? t("host.close_vote") : t("host.skip");
}

/** @param {State} state @param {Player} me */
function drawSkip(state, me) {
  // Allowed, but nobody needs to hurry their own turn.
  const isOwnWait = moverOf(state) === me.id;
  drawTool("skip", skipLabel(state), me.can.includes("skip") && (endsWord(state) || !isOwnWait));
  const about = JSON.stringify(skipOf(state));
  if (isAskingToEndWord && about !== $("skip").dataset.about) dialog("question").close();
  $("skip").dataset.about = about;
}

function botButtons() {
  const buttons = BOT_LEVELS.map((level) => {
    const onclick = () => attempt(ask("add_bot", { level }));
    return button("small", onclick, t(`level.${level}`));
  });
  return [make("span", "muted", t("host.add_bot")), ...buttons];
}

/** By name, since the bars of a race do not hold still. @param {State} state @param {Player} me */
function drawNames(state, me) {
  const people = everyone(state).filter((person) => mayManage(state, me, person));
  const hasTeams = state.settings.play === "teams";
  const rows = people.map(({ id, name, team }) => ({ id, name, team: (hasTeams && team) || 0 }));
  rows.sort((one, other) => one.name.localeCompare(other.name));
  drawList($("names"), rows, ({ id, name, team }) => {
    const label = team ? withEmblem(team, name) : make("bdi", "", name);
    return button("small", () => showPerson(id), label);
  });
  $("names-help").hidden = rows.length === 0;
}

/** @param {object} settings */
const configure = (settings) => attempt(ask("configure", { settings }));

/** The words already played count towards the match, which would leave part of a new list unplayed. */
function offerNewMatch() {
  if (isBetweenMatches(shown) || shown.kind !== "lesson") return;
  const restart = async () => {
    if (shown.phase !== "lobby") await ask("stop");
    await ask("start");
  };
  const answers = [{ label: t("list.start_now"), act: () => attempt(restart()), look: "primary" }];
  confirm(t("list.start_question"), t("list.start_effect"), answers, t("list.start_later"));
}

/** @param {string} id @param {string} setting */
function bindCheckbox(id, setting) {
  $(id).onchange = async () => {
    const isAccepted = await configure({ [setting]: field(id).checked });
    if (!isAccepted) field(id).checked = Boolean(shown.settings[setting]);
  };
}

$("pause").onclick = () => attempt(shown.paused ? ask("start") : ask("pause", { on: true }));
$("skip").onclick = () => {
  const seen = skipOf(shown);
  const act = () => attempt(ask("skip", seen));
  isAskingToEndWord = endsWord(shown);
  if (isAskingToEndWord) confirm(t("host.end_word_question"), "", [{ label: t("host.end_word"), act }]);
  else act();
};
$("question").addEventListener("close", () => {
  isAskingToEndWord &&= dialog("question").open;
});
$("stop").onclick = () =>
  confirm(t("host.stop_question"), t("host.stop_effect"), [{ label: t("host.stop"), act: () => attempt(ask("stop")) }]);
$("show-host").onclick = () => openDialog("host");
$("configure").onclick = $("host-settings").onclick = () => attempt(changeSettings(shown, offerNewMatch));
$("lesson-report").onclick = $("host-report").onclick = showRoomReport;
$("lesson-homework").onclick = setHomework;
$("shuffle").onclick = $("host-shuffle").onclick = () => attempt(ask("shuffle"));
$("readmit").onclick = () => attempt(ask("readmit"));
bindCheckbox("lock", "locked");
bindCheckbox("allow-chat", "chat");
