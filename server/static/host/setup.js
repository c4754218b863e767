/** What the settings form is opened for: a game alone, a new room, a lesson or homework, or the room that one hosts. */

import { ask } from "../base/connection.js";
import { attempt } from "../base/dom.js";
import { locale } from "../base/locale.js";
import { browser } from "../base/memory.js";
import { BOT_LEVELS, CHALLENGE_DAYS, MOST_CHALLENGE_DAYS, TITLE_CHARS } from "../base/protocol.js";
import { t } from "../base/sentences.js";
import { create } from "../base/session.js";
import { loadLink, reachWarning } from "../home/link-card.js";
import { personalSettings, rememberPack, serverInfo, startingPack } from "../home/packs.js";
import { loadStats, practise } from "../home/practice.js";
import { sendChallenge } from "../home/share.js";
import { keepLessonList } from "./copies.js";
import { formValue, OWN_LIST, openForm, setFormValue } from "./form.js";
import { asHomework, HOMEWORK_SETTINGS, homeworkWarnings } from "./homework.js";
import { listTitle } from "./wordlist.js";

/**
 * @import { Settings, State, Value } from "../base/messages.js"
 * @import { Info } from "../home/packs.js"
 * @import { Question } from "./fields.js"
 */

const FIRST = ["play", "teams", "pack", "mode", "rounds", "lives"];
const FIRST_IN_A_LESSON = ["when", "pack", "title", "days", "play", "teams", "rounds", "hint_at", "strict", "speak"];
const ONLY_IN_HOMEWORK = ["title", "days"];
const MOST_BOTS = 7;
const RIVALS = 3;
const LESSON_ROUNDS_FROM_A_PACK = 10;

/**
 * A question that is no setting of the room, described in the same way.
 * @param {string} name @param {Value} usual @param {string} title @param {string} help @param {Partial<Question>} more
 * @returns {Question}
 */
const question = (name, usual, title, help, more = {}) => ({ name, default: usual, title, help, ...more });
const watchRow = () => question("watch", false, t("setup.watch"), t("setup.watch_help"));
const passwordRow = (title = t("setup.password")) => question("password", "", title, t("setup.password_help"));
/** @param {Info} info */
const roomRows = (info) => [...info.settings.filter((row) => row.name !== "lesson"), watchRow(), passwordRow()];
/** @param {Info} info */
const ownLanguage = (info) => ({ pack: startingPack(info), hint_language: locale });

/** @param {string} name */
export async function setUpSolo(name) {
  const [info, { lost }] = await Promise.all([serverInfo(), loadStats(name)]);
  const levels = { choices: BOT_LEVELS, labels: BOT_LEVELS.map((level) => t(`level.${level}`)) };
  const againstComputer = { ...personalSettings(), pack: startingPack(info), mode: "setter", bots: 1, level: "hard" };
  openForm(info, {
    title: t("menu.alone"),
    button: () => t("setup.play"),
    rows: [
      ...info.settings.filter((row) => !row.needs_company),
      question("bots", 0, t("setup.bots"), t("setup.bots_help"), { max: MOST_BOTS }),
      question("level", "normal", t("setup.level"), "", levels),
    ],
    first: [...FIRST, "bots", "level"],
    values: { turn_seconds: 0, ...ownLanguage(info), ...browser.get("solo"), pack: startingPack(info) },
    asks: (setting) => setting !== "level" || Number(formValue("bots")) > 0,
    otherWays: [
      { label: t("menu.computer_guesses"), act: () => playAlone(name, againstComputer, null) },
      ...(lost.length ? [{ label: t("menu.practise"), act: () => practise(name) }] : []),
    ],
    changed(setting) {
      if (formValue("bots")) return;
      if (setting === "play" && formValue("play") !== "together") setFormValue("bots", RIVALS);
      if (setting === "mode" && formValue("mode") === "setter") setFormValue("bots", 1);
    },
    async done(values, words) {
      await playAlone(name, values, words);
      // The interface's language is not kept, so that the hints follow a change of it.
      const { hint_language, ...others } = values;
      browser.set("solo", hint_language === locale ? others : values);
    },
  });
}

/** @param {string} name @param {Settings} values @param {string[] | null} words */
async function playAlone(name, { bots, level, ...settings }, words) {
  await openRoom(name, settings, words, { solo: true });
  const seated = Array.from({ length: Number(bots) }, () => ask("add_bot", { level }));
  await attempt(Promise.all([...seated, ask("start")]));
}

/** @param {string} name */
export async function setUpRoom(name) {
  const info = await serverInfo();
  openForm(info, {
    title: t("home.create"),
    button: () => t("setup.open"),
    rows: roomRows(info),
    first: [...FIRST, "watch"],
    values: { lesson: false, ...ownLanguage(info) },
    done: (values, words) => openRoom(name, values, words),
  });
}

/** One form for both, so that the list stays when the teacher changes her mind. @param {string} name */
export async function setUpLesson(name) {
  const [info, invite] = await Promise.all([serverInfo(), loadLink("")]);
  const isHomework = () => formValue("when") === "homework";
  const rounds = roundsFollowTheList(info);
  const inHomework = ["when", ...ONLY_IN_HOMEWORK, ...HOMEWORK_SETTINGS];
  openForm(info, {
    title: t("menu.lesson"),
    button: () => (isHomework() ? t("homework.set") : t("setup.open")),
    rows: [...homeworkRows(), ...roomRows(info)],
    first: FIRST_IN_A_LESSON,
    isWide: true,
    values: { ...info.lesson, hint_language: locale, pack: OWN_LIST, rounds: LESSON_ROUNDS_FROM_A_PACK, watch: true },
    asks: (setting) => (isHomework() ? inHomework.includes(setting) : !ONLY_IN_HOMEWORK.includes(setting)),
    warnings: () => (isHomework() ? { when: reachWarning(invite), ...homeworkWarnings(formValue("speak")) } : {}),
    listRead: rounds.listRead,
    changed(setting) {
      rounds.changed(setting);
      if (setting !== "when" || !isHomework()) return;
      setFormValue("pack", OWN_LIST);
      setFormValue("mode", "classic");
    },
    async done({ when, title, days, ...values }, words) {
      if (when === "homework") {
        const homework = { words: words ?? [], title: String(title).trim() || listTitle(), days: Number(days) };
        return sendChallenge(name, { ...homework, settings: asHomework(values) });
      }
      const { room } = await openRoom(name, { ...values, lesson: true }, words);
      keepListOf(room, words ?? []);
    },
  });
}

const homeworkRows = () => [
  question("when", "now", t("homework.when"), "", {
    choices: ["now", "homework"],
    labels: [t("homework.now"), t("homework.title")],
    meanings: [t("homework.now_means"), t("homework.means")],
  }),
  question("title", "", t("homework.name"), t("homework.name_help"), { max: TITLE_CHARS }),
  question("days", CHALLENGE_DAYS, t("homework.days"), t("homework.days_help"), { min: 1, max: MOST_CHALLENGE_DAYS }),
];

/** @param {State} state @param {() => void} listChanged */
export async function changeSettings(state, listChanged) {
  const info = await serverInfo();
  const isOwner = state.players.some(({ id, can }) => id === state.host && can.includes("words"));
  const isLesson = state.kind === "lesson";
  // A lesson that became an ordinary room would pass to a pupil, with its report, when the teacher left.
  const mayBecomeLesson = isOwner && state.kind === "party";
  const passwordRows = state.has_password
    ? [question("keep", true, t("setup.keep"), t("setup.keep_help")), passwordRow(t("setup.new_password"))]
    : [passwordRow()];
  const rows = [...info.settings.filter((row) => mayBecomeLesson || row.name !== "lesson"), ...passwordRows];
  openForm(info, {
    title: t("room.settings"),
    button: () => t("setup.save"),
    rows: state.kind === "solo" ? info.settings.filter((row) => !row.needs_company) : rows,
    first: isLesson ? FIRST_IN_A_LESSON : FIRST,
    isWide: isLesson,
    values: state.own_words ? { ...state.settings, pack: OWN_LIST } : state.settings,
    roomWords: state.own_words,
    takesWords: isOwner,
    ...(isLesson ? roundsFollowTheList(info) : {}),
    async done({ keep, password, ...values }, words) {
      // Only what differs, so as not to undo what was changed elsewhere while the form was open.
      const changes = Object.entries(values).filter(([name, value]) => value !== state.settings[name]);
      await ask("configure", {
        settings: Object.fromEntries(changes),
        password: password || (keep === false ? "" : null),
        words: words?.length || state.own_words ? words : null,
      });
      if (words?.length === 0 && isOwner) rememberPack(info, String(values.pack));
      if (words && isLesson) keepListOf(state.room, words);
      if (words?.length) listChanged();
    },
  });
}

/** @param {string} name @param {Settings} values @param {string[] | null} words @param {{solo?: boolean}} kind */
async function openRoom(name, { watch, password, ...settings }, words, kind = {}) {
  const fields = { password: password || null, words: words?.length ? words : null, ...kind };
  // Also with an own list, in case a pack is played later.
  const withHints = { hint_language: locale, ...settings };
  const joined = await create({ name, watch: Boolean(watch) }, { ...fields, settings: withHints });
  if (words?.length === 0) rememberPack(await serverInfo(), String(settings.pack));
  return joined;
}

/** @param {string} room @param {string[]} words none for a pack */
const keepListOf = (room, words) => keepLessonList({ room, words, title: words.length ? listTitle() : "" });

/** A lesson plays its whole list, unless the teacher says how many words. @param {Info} info */
function roundsFollowTheList({ lesson }) {
  let isChosen = false;
  return {
    changed(/** @type {string} */ setting) {
      isChosen ||= setting === "rounds";
    },
    listRead(/** @type {number} */ count) {
      if (!isChosen) setFormValue("rounds", Math.min(count, Number(lesson.rounds)));
    },
  };
}
