/** The host's controls. Pause and Skip keep their places in the bar, and the rest are one tap away. */

import { ask } from "../base/connection.js";
import { $, all, attempt, dialog, drawList, field, make } from "../base/dom.js";
import { confirm } from "../base/question.js";
import { hasSentence, t } from "../base/sentences.js";
import { isAlone, isBetweenMatches } from "../base/state.js";
import { showReport } from "./report.js";
import { changeSettings, startAfresh } from "./setup.js";

/** @import { Player, State } from "../base/protocol.js" */

const LEVELS = ["easy", "normal", "hard"];
/** @type {State} */
let shown;
/** @type {Player} */
let viewer;

/** @param {State} state @param {Player} me */
export function drawHost(state, me) {
  shown = state;
  viewer = me;
  const can = (/** @type {string} */ command) => me.can.includes(command);
  const isHost = state.host === me.id && !state.daily;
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
  $("lesson-report").hidden = !(can("report") && state.settings.lesson && state.round && isBetweenMatches(state));
  $("readmit").hidden = !can("readmit");
  field("stop").disabled = !can("stop");
  field("host-bots").disabled = !can("add_bot");
  field("lock").checked = Boolean(state.settings.locked);
  field("allow-chat").checked = Boolean(state.settings.chat);
  for (const place of all(".bots")) if (!place.children.length) place.append(...botButtons());
  drawRemoval(state, me);
  const offers = can("configure") ? state.offers.filter(({ key }) => hasSentence(key)) : [];
  drawList($("offers"), offers, ({ key, settings }) =>
    make("button", { type: "button", className: "good small", onclick: () => configure(settings) }, t(key)),
  );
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

/** @param {State} state @param {Player} me */
function drawSkip(state, me) {
  const { phase } = state;
  const waits = { reveal: t("host.next_word"), voting: t("host.close_vote") }[/** @type {"reveal"} */ (phase)];
  // Allowed, but nobody needs to hurry their own turn.
  const isOwnWait = (state.turn?.player ?? state.chooser) === me.id;
  const label = endsWord(state) ? t("host.end_word") : (waits ?? t("host.skip"));
  drawTool("skip", label, me.can.includes("skip") && (endsWord(state) || !isOwnWait));
  $("skip").dataset.about = JSON.stringify(skipOf(state));
}

function botButtons() {
  const buttons = LEVELS.map((level) => {
    const onclick = () => attempt(ask("add_bot", { level }));
    return make("button", { type: "button", className: "small", onclick }, t(`level.${level}`));
  });
  return [make("span", "muted", t("host.add_bot")), ...buttons];
}

/** By name, since the bars of a race do not hold still. @param {State} state @param {Player} me */
function drawRemoval(state, me) {
  const chosen = field("whom").value;
  const others = state.players.filter((player) => isRemovable(state, me, player));
  const rows = others.map(({ id, name }) => ({ id, name })).sort((a, b) => a.name.localeCompare(b.name));
  drawList($("whom"), [{ id: "", name: t("host.whom") }, ...rows], ({ id, name }) => new Option(name, id));
  field("whom").value = others.some(({ id }) => id === chosen) ? chosen : "";
  field("remove").disabled = !field("whom").value;
  $("removal").hidden = others.length === 0;
}

/** @param {State} state @param {Player} me @param {Player} player */
export const isRemovable = (state, me, { id }) => me.can.includes("kick") && id !== me.id && id !== state.owner;

/** @param {object} settings */
const configure = (settings) => attempt(ask("configure", { settings }));

/** @param {string} id */
export function remove(id) {
  const player = shown.players.find((other) => other.id === id);
  const kick = () => attempt(ask("kick", { player: id }));
  if (!player || player.bot) return kick();
  const answers = [{ label: t("kick.go"), act: kick }];
  // Locked first, or they could be back in between.
  const lockAndKick = { label: t("kick.and_lock"), act: async () => (await configure({ locked: true })) && kick() };
  const title = t("kick.title", { name: player.name });
  if (shown.settings.locked) confirm(title, "", answers);
  else confirm(title, t("kick.why_lock"), [lockAndKick, ...answers]);
}

/** The words already played count towards the match, which would leave part of a new list unplayed. */
function offerNewMatch() {
  if (isBetweenMatches(shown) || !shown.settings.lesson) return;
  const act = () => attempt(startAfresh(shown));
  const answers = [{ label: t("list.start_now"), act, look: "primary" }];
  confirm(t("list.start_question"), t("list.start_effect"), answers, t("list.start_later"));
}

/** @param {string} id @param {string} setting */
function switches(id, setting) {
  $(id).onchange = async () => (await configure({ [setting]: field(id).checked })) || drawHost(shown, viewer);
}

$("pause").onclick = () => attempt(shown.paused ? ask("start") : ask("pause", { on: true }));
$("skip").onclick = () => {
  const seen = skipOf(shown);
  const act = () => attempt(ask("skip", seen));
  if (endsWord(shown)) confirm(t("host.end_word_question"), "", [{ label: t("host.end_word"), act }]);
  else act();
};
$("stop").onclick = () =>
  confirm(t("host.stop_question"), t("host.stop_effect"), [{ label: t("host.stop"), act: () => attempt(ask("stop")) }]);
$("show-host").onclick = () => {
  dialog("host").showModal();
  $("host-title").focus();
};
$("configure").onclick = $("host-settings").onclick = () => attempt(changeSettings(shown, offerNewMatch));
$("lesson-report").onclick = $("host-report").onclick = () => attempt(showReport());
$("readmit").onclick = () => attempt(ask("readmit"));
$("whom").onchange = () => drawRemoval(shown, viewer);
$("remove").onclick = () => remove(field("whom").value);
switches("lock", "locked");
switches("allow-chat", "chat");
