/** Who is here, their scores and the podium, and the host's say over them. */

import { ask } from "./connection.js";
import { $, all, attempt, dialog, drawList, make, plural } from "./dom.js";
import { isAlone } from "./wording.js";

/** @import { Player, State } from "./protocol.js" */

const PODIUM_PLACES = 3;
const MOST_ON_PODIUM = 5;
const HUES = [8, 200, 140, 275, 35, 325, 175, 235, 80];
let lastMover = "";

/** @param {State} state @param {Player} me */
export function drawPlayers(state, me) {
  const seated = state.players.filter((player) => player.role === "player");
  const watchers = state.players.filter((player) => player.role === "watcher");
  const mover = state.turn?.player ?? state.chooser ?? "";
  const rows = [...seated, ...watchers].map((player) => {
    const score = Number(state.settings.rounds) > 1 ? player.match_score : player.score;
    return {
      id: player.id,
      name: player.name,
      bot: player.bot,
      score: score || (player.role === "player" && state.round) ? String(score) : "",
      notes: notes(state, player, me),
      look: player.id === mover ? "moving" : player.out || !player.connected || player.role === "watcher" ? "idle" : "",
      removable: me.can.includes("kick") && player.id !== me.id,
    };
  });
  drawList($("players"), rows, (row) => {
    const avatar = make("i", { ariaHidden: "true" }, [...row.name][0]);
    avatar.style.setProperty("--hue", String(HUES[Number(row.id.replace(/\D/g, "")) % HUES.length]));
    const who = make("span", "", make("bdi", "", row.name), make("small", "", row.notes));
    const item = make("li", row.look, avatar, who, make("b", "", row.score));
    const ariaLabel = `Remove ${row.name}`;
    if (row.removable) item.append(make("button", { className: "quiet", ariaLabel, onclick: () => remove(row) }, "×"));
    return item;
  });
  $("headcount").textContent =
    plural(seated.length, "player") + (watchers.length ? `, ${watchers.length} watching` : "");
  $("people").classList.toggle("crowd", rows.length > 12);
  if (mover !== lastMover) scrollToMover();
  lastMover = mover;
  drawPodium(state);
}

/** @param {State} state @param {Player} player @param {Player} me */
function notes(state, player, me) {
  const facts = [
    player.id === me.id && "you",
    player.id === state.host && !isAlone(state) && "host",
    player.bot && `${player.level} bot`,
    player.role === "watcher" && "watching",
    player.out && "out",
    !player.connected && "offline",
    player.vote !== null && (player.vote ? "voted yes" : "voted no"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** Not scrollIntoView, which would move the page under someone's thumb as well. */
function scrollToMover() {
  const [row] = all("#players .moving");
  const list = $("players");
  if (row) list.scrollTo(row.offsetLeft - list.clientWidth / 3, row.offsetTop - list.clientHeight / 3);
}

/** @param {State} state */
function drawPodium({ phase, podium }) {
  const best = phase === "voting" ? podium.filter(({ place }) => place <= PODIUM_PLACES) : [];
  drawList($("podium"), best.slice(0, MOST_ON_PODIUM), ({ place, name, score }) => {
    const step = make("span", "", make("b", "", String(place)), make("small", "", plural(score, "point")));
    return make("li", `place-${place}`, make("bdi", "", name), step);
  });
}

/** @param {{id: string, name: string, bot: boolean}} player */
function remove({ id, name, bot }) {
  const kick = () => attempt(ask("kick", { player: id }));
  if (bot) return kick();
  $("kick-title").textContent = `Remove ${name}?`;
  $("kick-go").onclick = kick;
  dialog("kick").showModal();
}

for (const button of all("#bots button")) {
  button.onclick = () => attempt(ask("add_bot", { level: button.getAttribute("value") }));
}
