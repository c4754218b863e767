/** The one place for one's challenges, and for the reports of lessons that have ended. */

import { linkedRoom } from "../base/address.js";
import { ask } from "../base/connection.js";
import { dayOf } from "../base/dates.js";
import { $, attempt, button, dialog, make, openDialog } from "../base/dom.js";
import { knownToken } from "../base/identities.js";
import { browser } from "../base/memory.js";
import { confirm } from "../base/question.js";
import { joinFacts, t } from "../base/sentences.js";
import { forgetCopy, keptCopies } from "../host/copies.js";
import { offerHomework } from "../host/homework.js";
import { showReport } from "../host/report.js";
import { showLink } from "./share.js";

/**
 * @import { ReportCopy } from "../base/memory.js"
 * @import { ChallengeRow } from "../base/messages.js"
 * @typedef {ChallengeRow & {identity: string, token: string}} Owned
 */

let currentName = "";

/** Those of every name that has sent one from here, since a teacher may not type hers the same way twice. */
async function ownChallenges() {
  const names = [currentName, ...(browser.get("senders") ?? [])];
  const owners = new Map(names.map((name) => [knownToken(name), name]));
  const lists = [...owners].map(async ([token, identity]) =>
    token ? (await ask("challenges", { token })).challenges.map((row) => ({ ...row, identity, token })) : [],
  );
  return (await Promise.all(lists)).flat();
}

/** The first screen has the button only for someone who has something there. @param {string} name */
export async function offerReports(name) {
  currentName = name;
  $("show-reports").hidden = keptCopies().length === 0 && !browser.get("senders");
  if (linkedRoom() || !$("show-reports").hidden) return;
  // A key or a terminal may have brought challenges of which this browser knows nothing.
  if ((await ownChallenges().catch(() => [])).length) $("show-reports").hidden = false;
}

/** The copies are shown even when the server cannot be asked. */
async function draw() {
  const copies = keptCopies();
  $("copies").replaceChildren(...copies.map(copyItem));
  $("copies-title").hidden = copies.length === 0;
  const challenges = await ownChallenges();
  $("challenges").replaceChildren(...challenges.map(challengeItem));
  $("challenges-title").hidden = challenges.length === 0;
  $("no-reports").hidden = challenges.length + copies.length > 0;
}

/** @param {string} title @param {string[]} facts @param {() => Promise<unknown>} open */
function item(title, facts, open) {
  const lines = facts.map((fact) => make("small", "", fact));
  const onclick = () => attempt(open());
  return make("li", "", button("", onclick, make("bdi", "", title), ...lines));
}

/** @param {Owned} challenge */
function challengeItem(challenge) {
  const { code, token, identity, words, players, finished, expired } = challenge;
  const title = challenge.title || challenge.first_word + (words > 1 ? " …" : "");
  const date = dayOf(challenge.expires);
  const until = expired ? t("challenge.ended_on", { date }) : t("challenge.open_until", { date });
  const progress = players ? t("challenge.finished", { finished, players }) : t("challenge.nobody_yet");
  const about = { challenge: code, token };
  const link = { label: t("challenge.show_link"), act: () => showLink(challenge, identity) };
  const withdraw = deletion(title, t("challenge.withdraw_effect"), () => ask("withdraw", about));
  const steps = () => (expired ? [withdraw] : [link, withdraw]);
  const facts = [progress, joinFacts([t("words.count", { count: words }), until])];
  return item(title, facts, () => showReport({ title, room: code, about, steps }));
}

/** @param {ReportCopy} copy */
function copyItem(copy) {
  const { report, room, date } = copy;
  const title = copy.title || t("title.room", { room });
  const facts = [dayOf(date), t("room.players", { count: report.players.length })];
  const steps = () => [
    { label: t("homework.set"), act: () => offerHomework(copy) },
    deletion(title, t("reports.delete_effect"), async () => forgetCopy(copy)),
  ];
  return item(title, [joinFacts(facts)], () => showReport({ title, room, date, copy: report, steps }));
}

/** @param {string} title @param {string} effect @param {() => Promise<unknown>} remove */
function deletion(title, effect, remove) {
  const label = t("list.forget");
  const act = async () => (await attempt(remove())) && dialog("report").close();
  return { label, look: "bad", act: () => confirm(t("reports.delete_question", { title }), effect, [{ label, act }]) };
}

$("show-reports").onclick = async () => {
  openDialog("reports");
  await attempt(draw());
};
$("report").addEventListener("close", () => dialog("reports").open && attempt(draw()));
