/** Winning: the confetti for a word, and the podium for a match. */

import { $, drawList, make } from "../base/dom.js";
import { t } from "../base/sentences.js";
import { badge } from "../base/teams.js";

/** @import { State } from "../base/messages.js" */

const PIECES = 40;
const NAMES_ON_A_STEP = 3;

/** One step for each place, with everyone who shares it. @param {State} state */
export function drawPodium({ podium, phase }) {
  const medals = phase === "guessing" || phase === "choosing" ? [] : podium.filter(({ medal }) => medal);
  const steps = [...new Set(medals.map(({ place }) => place))].map((at) => medals.filter(({ place }) => place === at));
  $("room").classList.toggle("with-podium", steps.length > 0);
  drawList($("podium"), steps, (rows) => {
    const [{ place, score }] = rows;
    const teams = [...new Set(rows.flatMap(({ team }) => (team ? [team] : [])))];
    const names = teams.length ? teams.map(badge) : rows.map(({ name }) => make("bdi", "", name));
    const points = make("small", "", t("score.points", { count: score }));
    const step = make("span", "step", make("b", "", String(place)), points);
    return make("li", `place-${place}`, make("p", names.length > NAMES_ON_A_STEP ? "many" : "", ...names), step);
  });
}

export function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let count = 0; count < PIECES; count++) {
    const piece = $("confetti").appendChild(make("i", ""));
    const [drift, spin] = [Math.random() * 30 - 15, Math.random() * 4 - 2];
    piece.style.left = `${Math.random() * 96}%`;
    piece.style.background = `hsl(${Math.random() * 360} 85% 58%)`;
    const fall = { transform: ["none", `translate(${drift}vw, 85vh) rotate(${spin}turn)`], opacity: [1, 1, 1, 0] };
    const timing = { duration: 1200 + Math.random() * 900, delay: Math.random() * 400, easing: "ease-in" };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}
