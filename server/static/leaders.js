/** The leaderboard, and one's own streak after a round. */

import { ask } from "./connection.js";
import { $, all, attempt, dialog, make, plural } from "./dom.js";

/** @import { Player, State } from "./protocol.js" */

/** @param {State} state @param {Player} me @param {boolean} isFirst */
export async function drawStreak(state, me, isFirst) {
  const isOver = state.phase === "reveal" || state.phase === "voting";
  $("streak").hidden = !isOver || me.role === "watcher";
  if ($("streak").hidden || !(isFirst || state.events.some(({ type }) => type === "round_ended"))) return;
  $("streak").textContent = "";
  const you = (await ask("leaders").catch(() => null))?.you;
  if (you)
    $("streak").textContent = `Streak ${you.streak} · best ${you.best_streak} · ${plural(you.score, "point")} in all`;
}

async function showLeaders() {
  const { rows, you } = await ask("leaders");
  const lines = rows.map((row, index) => {
    const cells = [index + 1, row.name, row.score, row.wins, row.streak, row.best_streak];
    const isMine = row.name === you?.name && row.score === you.score;
    return make("tr", isMine ? "mine" : "", ...cells.map((cell) => make("td", "", cell.toLocaleString("en"))));
  });
  $("leader-rows").replaceChildren(...lines);
  $("leader-table").hidden = rows.length === 0;
  $("no-leaders").hidden = rows.length > 0;
  dialog("leaders").showModal();
}

for (const button of all("[data-leaders]")) button.onclick = () => attempt(showLeaders());
