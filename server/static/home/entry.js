/** The form on the first screen: who this is, and which room they want. */

import { clearAddress, linkedRoom } from "../base/address.js";
import { $, button, field, oneAtATime } from "../base/dom.js";
import {
  identityOf,
  isSameName,
  knownToken,
  moveIdentity,
  NAMELESS,
  rememberName,
  tokenFor,
} from "../base/identities.js";
import { browser, tab } from "../base/memory.js";
import { confirm } from "../base/question.js";
import { keptSeats } from "../base/seats.js";
import { joinFacts, t } from "../base/sentences.js";
import { join } from "../base/session.js";
import { lookUp, waysBack } from "./ways-back.js";

/**
 * @import { Seat } from "../base/memory.js"
 * @import { RoomRow } from "../base/messages.js"
 * @import { Refusal } from "../base/protocol.js"
 */

/** @type {Record<string, string>} */
const FIELD_AT_FAULT = { wrong_password: "password", name_taken: "name", bad_name: "name", no_such_room: "code" };

// The room whose password is being asked for. No other is sent it.
let guardedRoom = "";

export const typedName = () => field("name").value.trim();

/** Looks for the room first, so that nobody is asked in to one that has closed. @param {string} why */
export async function showEntry(why) {
  const linked = linkedRoom();
  const { row, isGone } = linked ? await lookUp(linked) : {};
  const hasExpired = row?.kind === "challenge" && row.locked;
  if (isGone || hasExpired) clearAddress();
  const room = linkedRoom();
  const ways = await waysBack(room);
  const isShared = Boolean(room) && ways.length > 0;
  $("seats").replaceChildren(...ways.map((way) => seatButton(way.seat, room ? undefined : way.row)));
  drawInvitation(room, room ? row : undefined);
  $("name-label").textContent = isShared ? t("home.someone_else") : t("home.name");
  field("name").value = isShared ? "" : (tab.get("name") ?? browser.get("name") ?? "");
  field("code").value = room || (tab.get("code") ?? "");
  askPassword(row?.has_password && !isShared ? room : "");
  if (isGone) complain(t("home.room_gone", { room: linked }));
  else if (hasExpired) complain(t("refused.challenge_expired"));
  else tell(why, "warning");
}

/** @param {string} room the one in the link, if any @param {RoomRow} [row] */
function drawInvitation(room, row) {
  const challenge = row?.kind === "challenge" ? row : null;
  const size = challenge && challenge.own_words > 1 ? t("words.count", { count: challenge.own_words }) : "";
  $("invited").textContent = challenge ? greeting(challenge) : t("home.join_room", { room });
  $("invited-to").textContent = joinFacts([challenge?.title, size]);
  $("invited").hidden = $("elsewhere").hidden = !room;
  $("code-field").hidden = $("choices").hidden = Boolean(room);
  $("watch").hidden = Boolean(challenge);
  $("join").textContent = challenge ? t("setup.play") : t("home.join");
}

/** @param {RoomRow} challenge */
function greeting({ lesson, own_words, host: name }) {
  if (lesson) return t("challenge.homework_from", { name });
  return own_words > 1 ? t("challenge.several_from", { name }) : t("challenge.from", { name });
}

/** @param {Seat} seat @param {RoomRow} [row] to name the room, unless the screen already does */
function seatButton(seat, row) {
  let label = linkedRoom() ? t("home.continue_as", seat) : t("home.back_to", seat);
  if (row?.kind === "challenge") label = t("challenge.go_on", { name: seat.name, title: row.title || greeting(row) });
  return button("good", () => enter(seat), label);
}

/** @param {string} room or "" to stop asking */
function askPassword(room) {
  if (room !== guardedRoom || !room) field("password").value = "";
  guardedRoom = room;
  $("password-field").hidden = !room;
}

/** @param {string} message @param {string} [fieldId] where to put it right */
export function complain(message, fieldId) {
  tell(message, "error");
  if (fieldId) $(fieldId).focus();
}

/** The reason for being back here, such as the end of a lesson, is no error. @param {string} message @param {"error" | "warning"} look */
function tell(message, look) {
  $("entry-error").textContent = message;
  $("entry-error").className = look;
  $("other-name").hidden = true;
  $("entry-error").scrollIntoView({ block: "nearest" });
}

/**
 * Goes on with the name that was typed, or asks for one.
 * A name that is new here is first asked whether a daily streak that was played without a name is theirs.
 * @param {(name: string) => unknown} goOn
 */
export function withName(goOn) {
  const name = typedName();
  if (!name) return complain(t("home.name_first"), "name");
  rememberName(name);
  if (knownToken(name) || !knownToken(NAMELESS)) return void goOn(name);
  /** @param {string} label @param {() => unknown} settle */
  const answer = (label, settle) => ({
    label,
    look: "",
    act() {
      settle();
      goOn(name);
    },
  });
  confirm(t("whose.question", { name }), t("whose.effect"), [
    answer(t("whose.mine"), () => moveIdentity(NAMELESS, name)),
    answer(t("whose.not_mine"), () => tokenFor(name)),
  ]);
}

/** Someone whom the room calls "Sam 2" may type that name, or the one that they came with. @param {string} room */
function typedSeat(room) {
  const seats = keptSeats().filter((seat) => seat.room === room);
  return (
    seats.find((seat) => isSameName(seat.name, typedName())) ??
    seats.find((seat) => isSameName(identityOf(seat), typedName()))
  );
}

/** @param {string} room */
export function joinRoom(room) {
  field("code").value = room;
  const held = typedSeat(room);
  if (held) enter({ ...held, watch: false });
  else withName((name) => enter({ room, name, watch: false }));
}

/** @param {string} room */
export function watchRoom(room) {
  // A projector needs no name, and must not take the seat of whoever plays in another tab.
  const screen = t("home.screen_name", { number: 100 + Math.floor(Math.random() * 900) });
  if (typedName() && !typedSeat(room)) withName((name) => enter({ room, name, watch: true }));
  else enter({ room, name: screen, watch: true });
}

const enter = oneAtATime(async (/** @type {Seat} */ seat) => {
  if (!seat.room) return complain(t("home.code_first"), "code");
  if (seat.room !== guardedRoom) askPassword("");
  try {
    await join(seat, field("password").value || null);
    tab.set("code", null);
  } catch (error) {
    explain(/** @type {Refusal} */ (error), seat);
  }
});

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
  $("other-name").onclick = () => enter({ ...seat, name, identity: identityOf(seat) });
  $("other-name").focus();
}

$("entry").oninput = () => complain("");
// So that they outlast the reload that a change of language makes.
$("name").oninput = () => tab.set("name", typedName());
$("code").oninput = () => tab.set("code", field("code").value);
