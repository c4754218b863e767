/** The open rooms. Each keeps its row for as long as the list is on show, so that none moves under a finger. */

import { ask } from "../base/connection.js";
import { $, attempt, button, drawList, make } from "../base/dom.js";
import { hasSentence, joinFacts, t } from "../base/sentences.js";
import { joinRoom } from "./entry.js";
import { packTitle, serverInfo } from "./packs.js";

/**
 * @import { RoomRow } from "../base/messages.js"
 * @import { Info } from "./packs.js"
 */

const REFRESH_MS = 3000;

/** @type {(RoomRow & {isGone?: boolean})[]} */
let rows = [];

export function startRoomList() {
  rows = [];
  $("rooms").replaceChildren();
  refresh();
}

function refresh() {
  // The banner says so if the server is away.
  if (!$("home").hidden && !$("choices").hidden && !document.hidden) attempt(draw(), () => {});
}

async function draw() {
  const [{ rooms }, info] = await Promise.all([ask("rooms"), serverInfo()]);
  const open = rooms.filter((row) => !row.locked);
  const added = open.filter((row) => !rows.some(({ room }) => room === row.room));
  // A new room takes the row of one that was already shown as closed, or else goes last.
  rows = rows.map((old) => {
    const same = open.find(({ room }) => room === old.room);
    if (same) return same;
    return old.isGone ? (added.shift() ?? old) : { ...old, isGone: true };
  });
  rows.push(...added);
  while (rows.at(-1)?.isGone) rows.pop();
  drawList($("rooms"), rows, (row) => roomButton(row, info));
  $("no-rooms").hidden = rows.length > 0;
}

/** @param {(typeof rows)[number]} row @param {Info} info */
function roomButton(row, info) {
  const facts = make("small", "", row.isGone ? t("rooms.closed") : joinFacts(factsOf(row, info)));
  const about = make("span", "", make("bdi", "", row.host), facts);
  const join = () => joinRoom(row.room);
  return make("li", "", button({ disabled: row.isGone }, join, make("b", "", row.room), about));
}

/** @param {RoomRow} row @param {Info} info */
function factsOf(row, info) {
  return [
    t("room.players", { count: row.players }),
    !row.online ? t("join.paused") : row.phase === "lobby" ? t("join.waiting") : t("join.playing"),
    row.has_password && t("join.has_password"),
    row.lesson && t("rooms.lesson"),
    row.mode !== "setter" && (row.own_words ? t("rooms.own_list") : packTitle(info, row.pack)),
    row.play !== "together" && hasSentence(`setting.play.${row.play}`) && t(`setting.play.${row.play}`),
    row.mode !== "classic" && hasSentence(`setting.mode.${row.mode}`) && t(`setting.mode.${row.mode}`),
  ];
}

setInterval(refresh, REFRESH_MS);
