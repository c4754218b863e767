/** Asks before anything that cannot be undone. */

import { $, button, dialog, openDialog } from "./dom.js";
import { t } from "./sentences.js";

/** @typedef {{label: string, act: () => unknown, look?: string}} Answer */

/**
 * @param {string} title @param {string} text @param {Answer[]} answers @param {string} no the answer that does nothing
 */
export function confirm(title, text, answers, no = t("question.cancel")) {
  const buttons = [...answers, { label: no, act() {}, look: "" }].map(({ label, act, look }) => {
    const onclick = () => {
      dialog("question").close();
      act();
    };
    return button(look ?? "bad", onclick, label);
  });
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  $("answers").replaceChildren(...buttons);
  openDialog("question");
}
