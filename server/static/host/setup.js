/** What the settings form is opened for: a game alone, a new room, a lesson, or the room that one hosts. */

import { ask } from "../base/connection.js";
import { attempt } from "../base/dom.js";
import { browser } from "../base/memory.js";
import { t } from "../base/sentences.js";
import { enter } from "../base/session.js";
import { serverInfo } from "../home/packs.js";
import { formValue, OWN_LIST, openForm, setFormValue } from "./form.js";

/** @import { Info, SettingRow, Settings, State, Value } from "../base/protocol.js" */

const FIRST = ["play", "teams", "pack", "mode", "rounds", "lives"];
const FIRST_IN_A_LESSON = ["play", "teams", "hint_at", "pack", "rounds"];
// Listed, because only listed rooms count on the leaderboard; locked, so that nobody walks in.
const SOLO = { listed: true, locked: true };
const MOST_BOTS = 7;
const RIVALS = 3;
const LESSON_ROUNDS_FROM_A_PACK = 10;

/**
 * A question that is no setting of the room, described in the same way.
 * @param {string} name @param {Value} usual @param {string} title @param {string} help @param {object} more
 * @returns {SettingRow}
 */
const question = (name, usual, title, help, more = {}) => ({ name, default: usual, title, help, ...more });
const watchRow = () => question("watch", false, t("setup.watch"), t("setup.watch_help"));
const passwordRow = (title = t("setup.password")) => question("password", "", title, t("setup.password_help"));

/** @param {string} name */
export async function setUpSolo(name) {
  const info = await serverInfo();
  const withBots = { bots: Array.from({ length: MOST_BOTS }, (_, index) => index + 1) };
  openForm(info, {
    title: t("menu.alone"),
    button: t("setup.play"),
    rows: [
      ...info.settings.filter((row) => !row.needs_company),
      question("bots", 0, t("setup.bots"), t("setup.bots_help"), { max: MOST_BOTS }),
      question("level", "normal", t("setup.level"), "", { choices: ["easy", "normal", "hard"], when: withBots }),
    ],
    first: [...FIRST, "bots", "level"],
    values: { turn_seconds: 0, ...browser.get("solo") },
    changed(setting) {
      if (setting === "play" && formValue("play") !== "together" && !formValue("bots")) setFormValue("bots", RIVALS);
    },
    async done(values, words) {
      const { bots, level, ...settings } = values;
      await create(name, { ...settings, ...SOLO }, words);
      browser.set("solo", values);
      const seated = Array.from({ length: Number(bots) }, () => ask("add_bot", { level }));
      await attempt(Promise.all([...seated, ask("start")]));
    },
  });
}

/** @param {string} name */
export async function setUpRoom(name) {
  const info = await serverInfo();
  openForm(info, {
    title: t("home.create"),
    button: t("setup.open"),
    rows: [...info.settings.filter((row) => row.name !== "lesson"), watchRow(), passwordRow()],
    first: [...FIRST, "watch"],
    values: { lesson: false },
    done: (values, words) => create(name, values, words),
  });
}

/** @param {string} name */
export async function setUpLesson(name) {
  const info = await serverInfo();
  openForm(info, {
    title: t("menu.lesson"),
    button: t("setup.open"),
    rows: [...info.settings.filter((row) => row.name !== "lesson"), watchRow(), passwordRow()],
    first: FIRST_IN_A_LESSON,
    values: { ...info.lesson, pack: OWN_LIST, rounds: LESSON_ROUNDS_FROM_A_PACK, watch: true },
    ...roundsFollowTheList(info),
    done: (values, words) => create(name, { ...values, lesson: true }, words),
  });
}

/** @param {State} state @param {() => void} listChanged */
export async function changeSettings(state, listChanged) {
  const info = await serverInfo();
  const isOwner = state.players.some(({ id, can }) => id === state.host && can.includes("words"));
  const passwordRows = state.has_password
    ? [question("keep", true, t("setup.keep"), t("setup.keep_help")), passwordRow(t("setup.new_password"))]
    : [passwordRow()];
  openForm(info, {
    title: t("room.settings"),
    button: t("setup.save"),
    rows: [...info.settings.filter((row) => isOwner || row.name !== "lesson"), ...passwordRows],
    first: state.settings.lesson ? FIRST_IN_A_LESSON : FIRST,
    values: state.own_words ? { ...state.settings, pack: OWN_LIST } : state.settings,
    roomWords: state.own_words,
    takesWords: isOwner,
    ...(state.settings.lesson ? roundsFollowTheList(info) : {}),
    async done({ keep, password, ...values }, words) {
      // Only what differs, so as not to undo what was changed elsewhere while the form was open.
      const changes = Object.entries(values).filter(([name, value]) => value !== state.settings[name]);
      await ask("configure", {
        settings: Object.fromEntries(changes),
        password: password || (keep === false ? "" : null),
        words: words?.length || state.own_words ? words : null,
      });
      if (words?.length) listChanged();
    },
  });
}

/** A new match, whatever is going on. @param {State | null} state */
export async function startAfresh(state) {
  if (state?.phase !== "lobby") await ask("stop");
  await ask("start");
}

/** @param {string} name @param {Settings} values @param {string[] | null} words */
function create(name, { watch, password, ...settings }, words) {
  const wishes = { settings, password: password || null, words: words?.length ? words : null };
  return enter("create", { name, watch: Boolean(watch), ...wishes });
}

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
