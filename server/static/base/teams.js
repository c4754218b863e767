/** How a team is shown: by name and emblem as well as by colour. */

import { make } from "./dom.js";
import { hasSentence, t } from "./sentences.js";

const EMBLEMS = "▲●■★◆▼✿✚";

/** @param {number} team */
export const teamName = (team) => (hasSentence(`team.${team}`) ? t(`team.${team}`) : String(team));
/** @param {number} team */
export const emblemOf = (team) => EMBLEMS[team - 1] ?? "";

/** @param {number} team @param {string} name */
export const withEmblem = (team, name) =>
  make(
    "bdi",
    { "data-team": String(team) },
    make("span", { className: "emblem", "aria-hidden": "true" }, emblemOf(team)),
    name,
  );
/** @param {number} team */
export const badge = (team) => withEmblem(team, teamName(team));

/** @param {number} count */
export const teamNumbers = (count) => Array.from({ length: Math.min(count, EMBLEMS.length) }, (_, index) => index + 1);
