/** What the host can do about one person, in the room or in a report: move, rename, merge or remove them. */

import { ask } from "../base/connection.js";
import { $, attempt, button, dialog, field, make, onSubmit, openDialog } from "../base/dom.js";
import { confirm } from "../base/question.js";
import { t } from "../base/sentences.js";
import { badge, teamNumbers } from "../base/teams.js";

/**
 * @import { MergeOffer, Player, State } from "../base/messages.js"
 * @typedef {{id: string, name: string, bot?: boolean, role?: string, team?: number | null}} Person
 * @typedef {{challenge: string, token: string}} About
 * @typedef {object} Subject
 * @property {Person} person
 * @property {Person[]} others whom they could be merged into
 * @property {About} [about] names a challenge in each command. Without it, they are in this room or its report
 * @property {() => unknown} [changed]
 */

/** @type {State} */
let room;
/** @type {Player} */
let viewer;
/** @type {Subject} */
let subject;
/** The offers that were answered with no. @type {Set<string>} */
const declined = new Set();

/** @param {State} state @param {Player} me */
export function followPeople(state, me) {
  room = state;
  viewer = me;
}

/** @param {Player} me @param {Person} person */
const mayMove = (me, { role }) => me.can.includes("team") && me.can.includes("kick") && role === "player";
/** @param {State} state @param {Player} me @param {Person} person */
const mayRemove = (state, me, { id }) => me.can.includes("kick") && id !== me.id && id !== state.owner;
/** @param {State} state @param {Player} me @param {Person} person */
export const mayManage = (state, me, person) => mayRemove(state, me, person) || mayMove(me, person);

/** Someone who has left may still stand on the podium. @param {State} state @returns {Person[]} */
export function everyone({ players, podium }) {
  const gone = podium.filter(({ player }) => !players.some(({ id }) => id === player));
  return [...players, ...gone.map(({ player, name }) => ({ id: player, name }))];
}

/** @param {string} id */
export function showPerson(id) {
  const others = everyone(room);
  const person = others.find((other) => other.id === id);
  if (person) managePerson({ person, others });
}

/** @param {Subject} wanted */
export function managePerson(wanted) {
  subject = wanted;
  const { person, others, about } = subject;
  const may = (/** @type {string} */ command) => Boolean(about) || viewer.can.includes(command);
  const isOrdinary = (/** @type {Person} */ { id, bot }) => !bot && (Boolean(about) || id !== room.owner);
  const twins = others.filter((other) => other.id !== person.id && isOrdinary(other));
  twins.sort((one, other) => one.name.localeCompare(other.name));
  $("person-title").textContent = field("new-name").value = person.name;
  $("person-error").textContent = "";
  $("person-teams").hidden = Boolean(about) || !mayMove(viewer, person);
  $("person-teams").replaceChildren(...($("person-teams").hidden ? [] : teamButtons(person)));
  $("rename").hidden = !may("rename") || !isOrdinary(person);
  $("merge").hidden = !may("merge") || !isOrdinary(person) || twins.length === 0;
  $("merge-into").replaceChildren(new Option(t("host.whom"), ""), ...twins.map(({ id, name }) => new Option(name, id)));
  $("remove").hidden = !about && !mayRemove(room, viewer, person);
  openDialog("person");
}

/** @param {"team" | "rename" | "merge" | "kick"} type @param {object} fields */
async function send(type, fields = {}) {
  const { person, about, changed } = subject;
  const command = ask(type, { ...about, player: person.id, ...fields });
  if (!(await attempt(command, (text) => $("person-error").replaceChildren(text)))) return;
  dialog("person").close();
  // Teams are changed for several in a row. After anything else the host is back at the game.
  if (type !== "team") dialog("host").close();
  changed?.();
}

/** @param {Person} person */
function teamButtons(person) {
  return teamNumbers(Number(room.settings.teams)).map((team) => {
    const look = { className: "small", "aria-pressed": String(team === person.team) };
    return button(look, () => send("team", { team }), badge(team));
  });
}

/** Every room and challenge gives out the same ids. @param {MergeOffer} offer @param {About} [about] */
const keyOf = ({ player, into }, about) => `${about?.challenge ?? room.room} ${player} ${into}`;
/** @param {MergeOffer} offer @param {About} [about] */
export const isDeclined = (offer, about) => declined.has(keyOf(offer, about));

/** @param {MergeOffer} offer @param {About | undefined} about @param {() => unknown} changed */
export function mergeOffer(offer, about, changed) {
  const { player, into, name } = offer;
  const merge = async () => (await attempt(ask("merge", { ...about, player, into }))) && changed();
  const decline = () => {
    declined.add(keyOf(offer, about));
    changed();
  };
  return make(
    "div",
    "row",
    button("good small wide", merge, t("offer.merge", { name })),
    button("small", decline, t("person.not_the_same")),
  );
}

function askToRemove() {
  const { person, about } = subject;
  const kick = () => send("kick");
  if (person.bot) return kick();
  const title = t("kick.title", { name: person.name });
  const answers = [{ label: t("kick.go"), act: kick }];
  if (about || room.settings.locked) return confirm(title, t("kick.from_report"), answers);
  // Locked first, or they could be back in between.
  const lockAndKick = async () => (await attempt(ask("configure", { settings: { locked: true } }))) && kick();
  confirm(title, t("kick.why_lock"), [{ label: t("kick.and_lock"), act: lockAndKick }, ...answers]);
}

$("remove").onclick = askToRemove;
onSubmit("rename", () => send("rename", { name: field("new-name").value }));
onSubmit("merge", () => {
  const into = field("merge-into").value;
  const names = { name: subject.person.name, into: subject.others.find(({ id }) => id === into)?.name };
  const answers = [{ label: t("person.merge"), act: () => send("merge", { into }), look: "primary" }];
  confirm(t("person.merge_question", names), t("person.merge_effect", names), answers);
});
