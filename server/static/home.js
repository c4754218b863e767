/** The first screen: a name, and the ways into a room. */

import { ask } from "./connection.js";
import { $, attempt, capital, drawList, field, make, onSubmit, plural } from "./dom.js";
import { browser, tab } from "./memory.js";
import { codeInLink, enter } from "./session.js";
import { setUpRoom, setUpSolo } from "./setup.js";

const REFRESH_MS = 4000;
let isEntering = false;

/** @param {{message: string, code?: string}} [why] the reason for being back here */
export function showHome(why) {
  const code = codeInLink();
  const left = browser.get("seat");
  field("name").value ||= tab.get("name") ?? browser.get("name") ?? "";
  field("code").value = code;
  field("password").value = "";
  $("invited").textContent = `Join room ${code}`;
  $("invited").hidden = $("elsewhere").hidden = !code;
  $("code-field").hidden = $("choices").hidden = Boolean(code);
  $("password-field").hidden = why?.code !== "wrong_password";
  $("go-back").hidden = !left || Boolean(code);
  $("go-back").textContent = `Back to room ${left?.room} as ${left?.name}`;
  $("go-back").onclick = () => location.assign(`#${left?.room}`);
  $("entry-error").textContent = why?.message ?? "";
  if (!field("name").value) $("name").focus();
  refreshRooms();
}

/** @param {string} message @param {string} [fieldId] where to put it right */
function complain(message, fieldId) {
  $("entry-error").textContent = message;
  $("entry-error").scrollIntoView({ block: "nearest" });
  if (fieldId) $(fieldId).focus();
}

/** The name that was typed, or "" after asking for one. */
function takeName() {
  const name = field("name").value.trim();
  if (!name) complain("Type your name first.", "name");
  else for (const shelf of [tab, browser]) shelf.set("name", name);
  return name;
}

/** @param {boolean} watch */
async function join(watch) {
  // A projector should not need a name.
  const isNameless = watch && !field("name").value.trim();
  const name = isNameless ? `Screen ${100 + Math.floor(Math.random() * 900)}` : takeName();
  // People paste the whole link, too.
  const room = field("code").value.replace(/.*#|\s/g, "");
  if (!name || isEntering) return;
  if (!room) return complain("Type the room's code, or pick a room below.", "code");
  isEntering = true;
  try {
    await enter("join", { room, name, watch, password: field("password").value || null });
  } catch (error) {
    const { code, message } = /** @type {import("./protocol.js").Refusal} */ (error);
    $("password-field").hidden &&= code !== "wrong_password";
    complain(message, { wrong_password: "password", name_taken: "name", bad_name: "name", no_such_room: "code" }[code]);
  } finally {
    isEntering = false;
  }
}

async function refreshRooms() {
  if ($("home").hidden || $("choices").hidden || document.hidden) return;
  const answer = await ask("rooms").catch(() => null);
  if (!answer) return;
  const rooms = answer.rooms.filter((room) => !room.locked);
  drawList($("rooms"), rooms, roomButton);
  $("no-rooms").hidden = rooms.length > 0;
}

/** @param {import("./protocol.js").RoomRow} row */
function roomButton(row) {
  const facts = [
    plural(row.players, "player"),
    row.mode !== "setter" && (row.own_words ? "Own list" : capital(row.pack)),
    row.mode !== "classic" && `${row.mode} mode`,
    !row.online ? "paused" : row.phase === "lobby" ? "waiting" : "playing",
    row.has_password && "password",
  ];
  const onclick = () => {
    field("code").value = row.room;
    join(false);
  };
  const about = make("span", "", make("bdi", "", row.host), make("small", "", facts.filter(Boolean).join(" · ")));
  return make("li", "", make("button", { type: "button", onclick }, make("b", "", row.room), about));
}

/** @param {(name: string) => Promise<void>} setUp */
function withName(setUp) {
  const name = takeName();
  if (name) attempt(setUp(name), complain);
}

onSubmit("entry", () => join(false));
$("entry").oninput = () => $("entry-error").replaceChildren();
$("watch").onclick = () => join(true);
$("solo").onclick = () => withName(setUpSolo);
$("create").onclick = () => withName(setUpRoom);
setInterval(refreshRooms, REFRESH_MS);
