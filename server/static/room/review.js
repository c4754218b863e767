/** How the word was played. The chart takes the picture's place, so the vote stays where it is. */

import { ask } from "../base/connection.js";
import { $, make } from "../base/dom.js";
import { locale } from "../base/locale.js";
import { joinFacts, t, translate } from "../base/sentences.js";
import { wordId } from "../base/state.js";
import { refit } from "./layout.js";
import { capitalOf } from "./wording.js";

/** @import { Player, ReviewMove, State } from "../base/messages.js" */

let reviewed = "";

/** @param {State} state @param {Player} me */
export async function drawReview(state, me) {
  const isOffered = me.can.includes("review") && state.round?.outcome && state.phase !== "choosing";
  const subject = isOffered ? wordId(state) : "";
  if (subject === reviewed) return;
  reviewed = subject;
  $("show-review").hidden = true;
  toggle(false);
  const review = subject ? await ask("review").catch(() => null) : null;
  if (subject !== reviewed || !review?.summary.length) return;
  const [invitation, ...more] = review.summary.map(translate);
  $("show-review").textContent = invitation;
  $("show-review").hidden = false;
  $("review-legend").textContent = [...more, t("review.legend")].join(" ");
  const isShared = new Set(review.moves.map(({ name }) => name)).size > 1;
  $("chances").replaceChildren(...review.moves.map((move) => drawMove(move, state.language, isShared)));
}

/** @param {ReviewMove} move @param {string} language @param {boolean} isShared whether several guessed */
function drawMove({ name, letter, hit, fitting, left, chance, best, best_chance }, language, isShared) {
  const percent = new Intl.NumberFormat(locale, { style: "percent" });
  const face = capitalOf(letter, language);
  const label = hit ? t("keys.hit", { letter: face }) : t("keys.miss", { letter: face });
  const facts = [
    t("review.words_left", { before: fitting, after: left }),
    best_chance > chance &&
      t("review.likeliest", { letter: capitalOf(best, language), chance: percent.format(best_chance) }),
  ];
  const row = make(
    "li",
    hit ? "" : "miss",
    make("b", { role: "img", "aria-label": label }, face),
    make("span", "meter"),
    make("span", "", percent.format(chance)),
    make("small", "", ...(isShared ? [make("bdi", "", name), " · "] : []), joinFacts(facts)),
  );
  row.style.setProperty("--part", String(chance));
  row.style.setProperty("--best", String(best_chance));
  return row;
}

/** @param {boolean} isOpen */
function toggle(isOpen) {
  $("review").hidden = !isOpen;
  $("room").classList.toggle("reviewing", isOpen);
  $("show-review").setAttribute("aria-expanded", String(isOpen));
}

$("show-review").onclick = () => {
  toggle(Boolean($("review").hidden));
  refit();
};
