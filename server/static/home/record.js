/** The leaderboard, one's own record, and one's streak after a word. */

import { ask } from "../base/connection.js";
import { $, all, attempt, make, openDialog } from "../base/dom.js";
import { knownToken } from "../base/identities.js";
import { locale } from "../base/locale.js";
import { t } from "../base/sentences.js";
import { seatedIdentity } from "../base/session.js";
import { showDevices } from "./devices.js";
import { typedName, withName } from "./entry.js";
import { loadStats, practise } from "./practice.js";

/** @import { LeaderRow, Player, State, Stats } from "../base/messages.js" */

const identity = () => seatedIdentity() ?? typedName();
/** @param {number} number */
const figure = (number) => number.toLocaleString(locale);

/** @param {State} state @param {Player} me @param {boolean} isFirst */
export async function drawStreak(state, me, isFirst) {
  const isOver = state.phase === "reveal" || state.phase === "voting";
  const mayCount = (state.kind === "party" || state.kind === "solo") && state.boards.length === 0;
  $("streak").hidden = !isOver || !mayCount || me.role === "watcher";
  if ($("streak").hidden || !(isFirst || state.events.some(({ type }) => type === "round_ended"))) return;
  const whyNot = state.round?.uncounted;
  $("streak").textContent = whyNot ? t(whyNot) : "";
  if (whyNot) return;
  const you = (await ask("leaders").catch(() => null))?.you;
  if (you?.score)
    $("streak").textContent = t("score.streak", { streak: you.streak, best: you.best_streak, count: you.score });
}

async function showLeaders() {
  const token = knownToken(identity());
  const { rows, you, rank } = await ask("leaders", { token });
  const mine = token ? rank : undefined;
  const lines = rows.map((row, index) => leaderRow(row, index + 1, mine));
  if (you && mine && mine > rows.length) lines.push(leaderRow(you, mine, mine));
  $("leader-rows").replaceChildren(...lines);
  $("leader-table").hidden = rows.length === 0;
  $("no-leaders").hidden = rows.length > 0;
  openDialog("leaders");
  $("leaders").querySelector(".mine")?.scrollIntoView({ block: "center" });
}

/** @param {LeaderRow} row @param {number} rank @param {number} [mine] */
function leaderRow({ name, score, wins, streak, best_streak }, rank, mine) {
  const [place, ...figures] = [rank, score, wins, streak, best_streak].map((cell) => make("td", "", figure(cell)));
  const subject = make("td", "subject", make("bdi", "", name), rank === mine ? make("small", "", t("tag.you")) : "");
  return make("tr", rank === mine ? "mine" : "", place, subject, ...figures);
}

async function showStats() {
  const stats = await loadStats(identity());
  /** @type {[string, number][]} */
  const totals = [
    [t("stats.played"), stats.played],
    [t("stats.wins"), stats.wins],
    [t("stats.daily_streak"), stats.daily_streak],
  ];
  // Daily words add nothing to these three.
  if (stats.score) {
    totals.push([t("stats.score"), stats.score]);
    totals.push([t("stats.streak"), stats.streak], [t("stats.best_streak"), stats.best_streak]);
  }
  $("stats-name").textContent = identity();
  $("totals").replaceChildren(...totals.map(([label, value]) => make("li", "", make("b", "", figure(value)), label)));
  drawMisses(stats);
  const lost = stats.lost.map(({ word, hint }) =>
    make("li", { dir: "auto" }, make("b", "", word), make("small", "", hint)),
  );
  $("lost-words").replaceChildren(...lost);
  $("stats-lost").hidden = lost.length === 0;
  $("practise").hidden = seatedIdentity() !== null;
  openDialog("stats");
}

/** @param {Stats} stats */
function drawMisses({ misses, losses }) {
  const most = Math.max(losses, ...misses);
  /** @param {string} label @param {number} count @param {string} kind */
  const bar = (label, count, kind) => {
    const length = make("span", kind, figure(count));
    length.style.width = `${(100 * count) / most}%`;
    return make("tr", "", make("th", { scope: "row" }, label), make("td", "subject", length));
  };
  const wins = misses.map((count, index) => bar(t("stats.misses", { count: index }), count, "won"));
  $("miss-bars").replaceChildren(...wins, bar(t("stats.losses"), losses, "lost"));
  $("stats-misses").hidden = most === 0;
  $("no-stats").hidden = most > 0;
}

for (const button of all("[data-leaders]")) button.onclick = () => attempt(showLeaders());
for (const button of all("[data-stats]")) {
  const show = () => attempt(showStats());
  button.onclick = () => (seatedIdentity() === null && typedName() ? withName(show) : show());
}
$("practise").onclick = () => attempt(practise(identity()));
$("show-devices").onclick = () => showDevices(identity());
