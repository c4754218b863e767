/** The settings form, for a new room, a game alone, or the room that one hosts. */

import { ask } from "./connection.js";
import { control } from "./controls.js";
import { $, attempt, dialog, field, onSubmit } from "./dom.js";
import { browser } from "./memory.js";
import { enter } from "./session.js";
import { chosenWords } from "./wordlist.js";

/** @import { SettingRow, Settings, State } from "./protocol.js" */

// The server lists the settings that matter most first.
const SHOWN_AT_FIRST = 6;
// Listed, because only listed rooms count on the leaderboard; locked, so that nobody walks in.
const SOLO = { listed: true, locked: true };
const POINTLESS_ALONE = [...Object.keys(SOLO), "vote_seconds", "max_players", "chat"];

// Questions that are not settings of the room, described in the same way.
const BOTS = { name: "bots", title: "Bots", help: "computer players at your table", default: 0, max: 7 };
const LEVEL = { name: "level", title: "Bot level", help: "", default: "normal", choices: ["easy", "normal", "hard"] };
const WATCH = { name: "watch", title: "Only watch", help: "host without playing, as on a projector", default: false };
const PASSWORD = { name: "password", title: "Password", help: "needed to join or watch; optional", default: "" };
const KEEP = { name: "keep", title: "Keep the password", help: "untick to remove it", default: true };

/** @type {() => Promise<unknown>} */
let submit;

/**
 * @param {object} form
 * @param {string} form.title @param {string} form.button @param {Settings} form.values
 * @param {SettingRow[]} [form.first] @param {SettingRow[]} [form.last] @param {string[]} [form.without]
 * @param {boolean} [form.takesWords]
 * @param {(values: Settings) => Promise<unknown>} form.done
 */
async function open({ title, button, values, first = [], last = [], without = [], takesWords = true, done }) {
  const rows = (await ask("info")).settings.filter((row) => !without.includes(row.name));
  const groups = {
    "main-settings": [...rows.slice(0, SHOWN_AT_FIRST), ...first],
    "more-settings": [...rows.slice(SHOWN_AT_FIRST), ...last],
  };
  const controls = Object.entries(groups).flatMap(([id, group]) => {
    const made = group.map((row) => control(row, values[row.name]));
    $(id).replaceChildren(...made.map(({ element }) => element));
    return made;
  });
  submit = () => done(Object.fromEntries(controls.map(({ name, read }) => [name, read()])));
  $("setup-title").textContent = title;
  $("setup-go").textContent = button;
  $("setup-error").textContent = "";
  $("own-words").hidden = !takesWords;
  dialog("setup").showModal();
  $("setup-go").focus();
}

/** @param {string} name */
export function setUpSolo(name) {
  return open({
    title: "Play alone",
    button: "Play",
    values: browser.get("solo") ?? { turn_seconds: 0 },
    first: [BOTS, LEVEL],
    without: POINTLESS_ALONE,
    async done(values) {
      const { bots, level, ...settings } = values;
      await enter("create", { name, watch: false, settings: { ...settings, ...SOLO }, words: await chosenWords() });
      browser.set("solo", values);
      const seated = Array.from({ length: Number(bots) }, () => ask("add_bot", { level }));
      await attempt(Promise.all([...seated, ask("start")]));
    },
  });
}

/** @param {string} name */
export function setUpRoom(name) {
  return open({
    title: "Open a room",
    button: "Open the room",
    values: {},
    first: [WATCH],
    last: [PASSWORD],
    done: async ({ watch, password, ...settings }) =>
      enter("create", {
        name,
        watch: Boolean(watch),
        password: password || null,
        settings,
        words: await chosenWords(),
      }),
  });
}

/** @param {State} state */
export function changeSettings(state) {
  return open({
    title: "Settings",
    button: "Save",
    values: state.settings,
    last: state.has_password ? [KEEP, { ...PASSWORD, title: "New password" }] : [PASSWORD],
    takesWords: false,
    done: ({ keep, password, ...settings }) =>
      ask("configure", { settings, password: password || (keep === false ? "" : null) }),
  });
}

onSubmit("setup-form", async () => {
  field("setup-go").disabled = true;
  if (await attempt(submit(), (text) => $("setup-error").replaceChildren(text))) dialog("setup").close();
  field("setup-go").disabled = false;
});

// A browser cannot point at a bad value inside a closed section.
$("setup-form").addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  true,
);
