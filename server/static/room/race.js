/** How far every racer or team has got, as bars sorted by place. */

import { $, drawList, make } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { nameOf } from "../base/state.js";
import { badge } from "../base/teams.js";
import { showsScores, standings } from "./standings.js";
import { boardName } from "./wording.js";

/** @import { Board, State } from "../base/messages.js" */

const ROWS_IN_A_COLUMN = 10;
// Over before the next `progress` comes.
const SLIDE_MS = 250;
/** @type {Record<string, "b" | "bdi">} */
const TAG_OF = { place: "b", name: "bdi", members: "bdi" };
/** Kept from one state to the next, so that a bar grows and a row slides to its new place. @type {Map<number, HTMLElement>} */
const rows = new Map();

/** @param {State} state */
export function drawRace(state) {
  const list = $("boards");
  const boards = $("room").classList.contains("racing") ? standings(state) : [];
  const columns = Math.ceil(boards.length / ROWS_IN_A_COLUMN) || 1;
  // In a crowd nearly every row changes place every time, and they would fly through each other.
  const slides = columns === 1 && matchMedia("(prefers-reduced-motion: no-preference)").matches;
  const before = slides ? [...rows.values()].map((row) => ({ row, x: row.offsetLeft, y: row.offsetTop })) : [];
  for (const id of rows.keys()) if (!boards.some(({ board }) => board.id === id)) rows.delete(id);
  const order = boards.map(({ board, number }) => drawRow(state, board, number));
  // A row that is taken out and put back would begin its animations again.
  for (const [index, row] of order.entries()) {
    if (row !== list.children[index]) list.insertBefore(row, list.children[index] ?? null);
  }
  while (list.children.length > order.length) list.lastElementChild?.remove();
  // A phone has room for a few rows: the leader's and one's own come first.
  const own = order.filter((row) => row.classList.contains("mine"));
  for (const [index, row] of [...new Set([...order.slice(0, 1), ...own, ...order])].entries())
    row.dataset.priority = String(index);
  list.classList.toggle("few", columns === 1);
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.ceil(boards.length / columns) || 1));
  for (const from of before) slide(from);
}

/** @param {State} state @param {Board} board @param {number | null} number */
function drawRow(state, board, number) {
  const { round } = state;
  const row = rows.get(board.id) ?? make("li", "");
  const isTeam = round?.play === "teams";
  const racer = round?.outcome && !isTeam ? state.players.find(({ id }) => id === board.players[0]) : null;
  const isFinal = state.podium.length > 0;
  const found = t("race.found", { found: board.found, total: round?.letters ?? 0 });
  // Its label is set apart, since a bar that was drawn anew would jump and not grow.
  const meter = { look: "meter", text: "", label: "" };
  const parts = [
    { look: "place", text: String(number ?? "") },
    { look: "name", text: boardName(state, board), team: isTeam ? board.id : 0 },
    showsScores(state)
      ? { look: "score", text: t(isFinal ? "score.points" : "score.in_match", { count: board.score }) }
      : meter,
    racer ? { look: "standing gain", text: `+${racer.gained}` } : standing(board),
    ...(isTeam ? [{ look: "members", text: board.players.map((id) => nameOf(state, id)).join(", ") }] : []),
  ];
  drawList(row, parts, drawPart);
  row.querySelector(".meter")?.setAttribute("aria-label", found);
  if (showsScores(state)) row.className = number === 1 ? "won" : "";
  else row.className = board.place ? "won" : board.outcome ? "lost" : "";
  row.classList.toggle("mine", board.id === state.board);
  row.dataset.team = isTeam ? String(board.id) : "";
  row.style.setProperty("--part", String(board.place ? 1 : Math.min(1, board.found / (round?.letters || 1))));
  rows.set(board.id, row);
  return row;
}

/** @param {Board} board */
const standing = ({ place, lives_left }) =>
  place
    ? { look: "standing gain", text: "✓", label: t("status.won") }
    : { look: "standing", text: `♥\ufe0e${lives_left}`, label: t("board.lives_left", { count: lives_left }) };

/** @param {{look: string, text: string, team?: number, label?: string}} part */
function drawPart({ look, text, team, label }) {
  const properties = label === undefined ? look : { className: look, role: "img", "aria-label": label };
  return make(TAG_OF[look] ?? "span", properties, team ? badge(team) : text);
}

/** @param {{row: HTMLElement, x: number, y: number}} from */
function slide({ row, ...from }) {
  const [x, y] = [from.x - row.offsetLeft, from.y - row.offsetTop];
  if (row.isConnected && (x || y)) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, SLIDE_MS);
}
