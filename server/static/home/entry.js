/** The form on the first screen: who this is, and which room they want. */

import { ask } from "../base/connection.js";
import { $, field, make, onSubmit } from "../base/dom.js";
import { browser, isSameName, rememberName, tab } from "../base/memory.js";
import { t } from "../base/sentences.js";
import { codeIn, codeInLink, enter, forgetRoom, identityOf, keptSeats } from "../base/session.js";

/**
 * @import { Seat } from "../base/memory.js"
 * @import { Refusal } from "../base/protocol.js"
 */

/** @type {Record<string, string>} */
const FIELD_AT_FAULT = { wrong_password: "password", name_taken: "name", bad_name: "name", no_such_room: "code" };

// The room whose password is being asked for. No other is sent it.
let guardedRoom = "";
let isEntering = false;

export const typedName = () => field("name").value.trim();

/** Looks for the room first, so that nobody is asked in to one that has closed. @param {string} why */
export async function showEntry(why) {
  const linked = codeInLink();
  const wanted = linked || keptSeats()[0]?.room;
  const { isGone, hasPassword } = wanted ? await lookUp(wanted) : { isGone: false, hasPassword: false };
  if (isGone) forgetRoom(wanted);
  if (isGone && linked) history.replaceState(null, "", location.pathname);
  const room = isGone ? "" : linked;
  const seats = keptSeats().filter((seat) => seat.room === wanted);
  const isShared = Boolean(room) && seats.length > 0;
  $("seats").replaceChildren(...seats.map((seat) => seatButton(seat, isShared)));
  $("invited").textContent = t("home.join_room", { room });
  $("invited").hidden = $("elsewhere").hidden = !room;
  $("code-field").hidden = $("choices").hidden = Boolean(room);
  $("name-label").textContent = isShared ? t("home.someone_else") : t("home.name");
  field("name").value = isShared ? "" : (tab.get("name") ?? browser.get("name") ?? "");
  field("code").value = room;
  askPassword(hasPassword && !isShared ? room : "");
  complain(isGone && linked ? t("home.room_gone", { room: linked }) : why);
}

/** @param {string} room */
async function lookUp(room) {
  try {
    const { rooms } = await ask("rooms", { room });
    return { isGone: false, hasPassword: rooms.some((row) => row.room === room && row.has_password) };
  } catch (error) {
    return { isGone: /** @type {Refusal} */ (error).code === "no_such_room", hasPassword: false };
  }
}

/** @param {Seat} seat @param {boolean} isInvited */
function seatButton(seat, isInvited) {
  const label = isInvited ? t("home.continue_as", seat) : t("home.back_to", seat);
  return make("button", { type: "button", className: "good", onclick: () => join(seat) }, label);
}

/** @param {string} room or "" to stop asking */
function askPassword(room) {
  if (room !== guardedRoom || !room) field("password").value = "";
  guardedRoom = room;
  $("password-field").hidden = !room;
}

/** @param {string} message @param {string} [fieldId] where to put it right */
export function complain(message, fieldId) {
  $("entry-error").textContent = message;
  $("other-name").hidden = true;
  $("entry-error").scrollIntoView({ block: "nearest" });
  if (fieldId) $(fieldId).focus();
}

/** The name that was typed, or "" after asking for one. */
export function takeName() {
  if (typedName()) rememberName(typedName());
  else complain(t("home.name_first"), "name");
  return typedName();
}

/** @param {string} room */
export function joinRoom(room) {
  field("code").value = room;
  if (takeName()) join({ room, name: typedName(), watch: false });
}

/** @param {string} room */
function watchRoom(room) {
  // A projector needs no name, and must not take the seat of whoever plays in another tab.
  const isSeated = keptSeats().some((seat) => seat.room === room && isSameName(identityOf(seat), typedName()));
  const screen = t("home.screen_name", { number: 100 + Math.floor(Math.random() * 900) });
  join({ room, name: typedName() && !isSeated ? takeName() : screen, watch: true });
}

/** @param {Seat} seat */
async function join(seat) {
  if (!seat.room) return complain(t("home.code_first"), "code");
  if (isEntering) return;
  if (seat.room !== guardedRoom) askPassword("");
  isEntering = true;
  try {
    await enter("join", { ...seat, password: field("password").value || null });
  } catch (error) {
    explain(/** @type {Refusal} */ (error), seat);
  } finally {
    isEntering = false;
  }
}

/** @param {Refusal} refusal @param {Seat} seat */
function explain({ code, message, params }, seat) {
  if (code === "wrong_password") {
    askPassword(seat.room);
    field("code").value = seat.room;
    field("name").value ||= seat.watch ? "" : identityOf(seat);
  }
  complain(message, FIELD_AT_FAULT[code]);
  if (!params.suggestion) return;
  const name = String(params.suggestion);
  $("other-name").textContent = t("home.join_as", { name });
  $("other-name").hidden = false;
  $("other-name").onclick = () => join({ ...seat, name, identity: identityOf(seat) });
  $("other-name").focus();
}

onSubmit("entry", () => joinRoom(codeIn(field("code").value)));
$("watch").onclick = () => watchRoom(codeIn(field("code").value));
$("entry").oninput = () => complain("");
// So that it outlasts the reload that a change of language makes.
$("name").onchange = () => tab.set("name", typedName());
