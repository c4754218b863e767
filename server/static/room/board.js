/** The word, its hint, the lives and the picture. */

import { $, all, drawList, make } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { outcomeOf } from "../base/state.js";
import { drawWord } from "./tiles.js";
import { capitalOf } from "./wording.js";

/** @import { Round, State } from "../base/messages.js" */

// The strokes of the gallows before the figure. With few lives they stand from the start.
const FRAME_STROKES = 5;
const MOST_HEARTS = 14;
const HANGUL = /\p{Script=Hangul}/u;

/** @param {State} state */
export function drawBoard(state) {
  const { round, settings, language } = state;
  if (!round) return;
  drawWord(round, language, outcomeOf(state) === "won");
  drawPicture(round, outcomeOf(state), settings.picture === "snowman");
  $("lives").textContent = t("board.lives_left", { count: round.lives_left });
  const length = Math.min(round.lives, MOST_HEARTS);
  const hearts = Array.from({ length }, (_, index) => (index < round.lives_left ? "" : "spent"));
  drawList($("hearts"), hearts, (look) => make("i", look));
  const misses = round.misses.map((letter) => capitalOf(letter, language));
  drawList($("misses"), misses, (letter) =>
    make("s", { role: "img", "aria-label": t("keys.miss", { letter }) }, letter),
  );
  // Korean tiles are parts of syllables, so the word is also shown as it is written.
  $("written").textContent = HANGUL.test(round.word ?? "") ? round.word : "";
  $("hint").textContent = round.hint ? t("board.hint", { hint: round.hint }) : "";
  $("hint").classList.toggle("question", settings.hint_at === "start" && !round.outcome);
}

/** @param {Round} round @param {string | null} outcome @param {boolean} isSnowman */
function drawPicture({ lives, lives_left }, outcome, isSnowman) {
  let harm = lives ? 1 - lives_left / lives : 0;
  if (outcome === "lost") harm = 1;
  if (outcome === "won") harm = 0;
  const strokes = all("#gallows > path");
  const standing = outcome === "won" ? FRAME_STROKES : Math.min(FRAME_STROKES, strokes.length - lives);
  const drawn = standing + Math.round((strokes.length - standing) * harm);
  const features = all("[data-melts]");
  for (const [index, stroke] of strokes.entries()) stroke.classList.toggle("gone", index >= drawn);
  for (const [index, part] of features.entries())
    part.classList.toggle("gone", index < Math.round(features.length * harm));
  $("picture").style.setProperty("--melt", String(harm));
  $("picture").setAttribute("class", `${isSnowman ? "snowman" : "gallows"} ${outcome === "won" ? "won" : ""}`);
}
