/** Who is here, their teams and their scores. */

import { ask } from "../base/connection.js";
import { $, all, attempt, button, drawList, make } from "../base/dom.js";
import { joinFacts, t } from "../base/sentences.js";
import { moverOf } from "../base/state.js";
import { badge, emblemOf, teamName, teamNumbers } from "../base/teams.js";
import { mayManage, showPerson } from "../host/person.js";
import { tags } from "./wording.js";

/** @import { Player, State } from "../base/messages.js" */

const CROWD = 12;
const HUES = [8, 200, 140, 275, 35, 325, 175, 235, 80];
let lastInView = "";

/** @param {State} state */
const isInMatch = (state) => state.match_rounds > 1 && state.phase !== "lobby";

/** @param {State} state @param {Player} player */
const scoreOf = (state, player) => (isInMatch(state) ? player.match_score : player.score);

/** @param {State} state @param {Player} me */
export function drawPlayers(state, me) {
  const seated = state.players.filter((player) => player.role !== "watcher");
  const watchers = state.players.filter((player) => player.role === "watcher");
  const teams = state.settings.play === "teams" ? teamNumbers(Number(state.settings.teams)) : [];
  const rowOf = (/** @type {Player} */ player) => playerRow(state, me, player, teams);
  const rows = [
    ...teams.flatMap((team) => [
      { heading: team, mayJoin: me.can.includes("team") && me.role === "player" && me.team !== team },
      ...seated.filter((player) => player.team === team).map(rowOf),
    ]),
    ...seated.filter(({ team }) => !teams.includes(team ?? 0)).map(rowOf),
    ...watchers.map(rowOf),
  ];
  drawList($("players"), rows, (row) => ("heading" in row ? drawTeam(row) : drawPlayer(row)));
  const counts = [t("room.players", { count: seated.length })];
  if (watchers.length) counts.push(t("room.watchers", { count: watchers.length }));
  $("headcount").textContent = joinFacts(counts);
  const newestFirst = seated.map(({ name }) => make("bdi", "", name)).reverse();
  $("arrivals").replaceChildren(counts[0], ...newestFirst.flatMap((name) => [" · ", name]));
  $("people").classList.toggle("crowd", rows.length > CROWD);
  // A projector has no room to label each score of a crowd.
  const caption = isInMatch(state) ? t("score.matches") : t("score.totals");
  $("players").dataset.caption = rows.some((row) => "score" in row && row.score) ? caption : "";
  markForStrip(state, me, rows);
  const inView = `${state.phase} ${moverOf(state)}`;
  if (inView !== lastInView && state.phase !== "lobby") requestAnimationFrame(scrollToMover);
  lastInView = inView;
}

/** A phone has room for a few: the leader, whoever moves, and oneself come first. @param {State} state @param {Player} me @param {object[]} rows */
function markForStrip(state, me, rows) {
  const seated = state.players.filter(({ role }) => role !== "watcher");
  const [best] = [...seated].sort((one, other) => scoreOf(state, other) - scoreOf(state, one));
  const leader = best && scoreOf(state, best) && seated.length > 1 ? best.id : null;
  const first = [leader, moverOf(state), me.id, ...seated.map(({ id }) => id)];
  const order = [...new Set([...first, ...state.players.map(({ id }) => id)])].filter(Boolean);
  for (const [index, row] of rows.entries()) {
    const id = "id" in row ? String(row.id) : "";
    const item = /** @type {HTMLElement} */ ($("players").children[index]);
    item.dataset.priority = String(id ? order.indexOf(id) : order.length + CROWD);
    item.classList.toggle("leader", id === leader);
  }
}

/** @param {State} state @param {Player} me @param {Player} player @param {number[]} teams */
function playerRow(state, me, player, teams) {
  const score = scoreOf(state, player);
  const isMoving = player.id === moverOf(state);
  const isIdle = player.out || !player.connected || player.role === "watcher";
  return {
    id: player.id,
    name: player.name,
    team: teams.includes(player.team ?? 0) ? player.team : null,
    score: !state.daily && (score || (player.role === "player" && state.round)) ? String(score) : "",
    scoreIs: isInMatch(state) ? t("score.match") : t("score.total"),
    gained: state.round?.outcome && state.phase !== "lobby" && !state.daily ? player.gained : 0,
    tags: tags(state, player, me),
    look: isMoving ? "moving" : isIdle ? "idle" : player.id === me.id ? "me" : "",
    isManaged: mayManage(state, me, player),
    movableTo: me.id === state.host && me.can.includes("team") && player.role === "player" ? teams : [],
  };
}

/** @param {ReturnType<typeof playerRow>} row */
function drawPlayer(row) {
  const avatar = make(
    "i",
    { "aria-hidden": "true", translate: false },
    row.team ? emblemOf(row.team) : [...row.name][0],
  );
  avatar.style.setProperty("--hue", String(HUES[Number(row.id.replace(/\D/g, "")) % HUES.length]));
  const item = make(
    "li",
    row.look,
    avatar,
    make("span", "who", make("bdi", "", row.name), make("small", "", row.tags)),
  );
  if (row.team) item.dataset.team = String(row.team);
  if (row.gained) item.append(make("em", "gain", `+${row.gained}`));
  if (row.score) item.append(make("b", "", make("span", "", row.score), make("small", "", row.scoreIs)));
  if (row.movableTo.length) item.append(teamPicker(row));
  const label = t("person.manage", { name: row.name });
  const onclick = () => showPerson(row.id);
  if (row.isManaged) item.append(button({ className: "quiet", "aria-label": label }, onclick, "⋯"));
  return item;
}

/** @param {ReturnType<typeof playerRow>} row */
function teamPicker({ id, name, team, movableTo }) {
  const options = movableTo.map(
    (to) => new Option(`${emblemOf(to)}\u2003${teamName(to)}`, String(to), false, to === team),
  );
  const picker = make("select", { "aria-label": t("teams.move", { name }) }, ...options);
  picker.onchange = async () => {
    if (!(await attempt(ask("team", { team: Number(picker.value), player: id })))) picker.value = String(team);
  };
  return picker;
}

/** @param {{heading: number, mayJoin: boolean}} row */
function drawTeam({ heading: team, mayJoin }) {
  const item = make("li", { className: "team", "data-team": String(team) }, make("span", "who", badge(team)));
  const label = t("teams.join_named", { team: teamName(team) });
  const onclick = () => attempt(ask("team", { team }));
  if (mayJoin) item.append(button({ className: "small", "aria-label": label }, onclick, t("teams.join")));
  return item;
}

/** Not scrollIntoView, which would move the room as well. */
function scrollToMover() {
  const [row] = [...all("#players .moving"), ...all("#players .me")];
  if (row?.offsetHeight) $("lists").scrollTop = row.offsetTop - $("lists").clientHeight / 3;
}
