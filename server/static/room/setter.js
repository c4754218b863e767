/** Choosing a word for the others. */

import { ask } from "../base/connection.js";
import { $, attempt, field, make, onSubmit } from "../base/dom.js";
import { tab } from "../base/memory.js";
import { t } from "../base/sentences.js";
import { wordId } from "../base/state.js";
import { offerFocus } from "../base/typing.js";
import { closeSheet } from "./layout.js";

/** @import { Player, State } from "../base/messages.js" */

let isChoosing = false;
let owesFocus = false;
/** Names the word in play if this player chose it. */
let ownWord = "";
let isPeeking = false;

/** @param {State} state @param {Player} me */
export function drawSetter(state, me) {
  const wasChoosing = isChoosing;
  isChoosing = me.can.includes("set_word");
  owesFocus = isChoosing && (owesFocus || !wasChoosing);
  if (!isChoosing && !state.paused) /** @type {HTMLFormElement} */ ($("set-word")).reset();
  ownWord = state.phase === "guessing" && state.round?.setter === me.id ? wordId(state) : "";
  drawMask();
  drawPeek();
  takeFocus();
}

/** A cursor that was left in the chat would send the secret to everyone. A message that is under way goes first. */
function takeFocus() {
  if (!owesFocus || (document.activeElement === $("line") && field("line").value)) return;
  owesFocus = false;
  $("line").blur();
  closeSheet();
  offerFocus("secret");
}

function drawMask() {
  $("secret").classList.toggle("masked", !field("show-secret").checked);
}

/** The server sends nobody the word while it is in play, so the tab remembers it. It is hidden from neighbours at first. */
function drawPeek() {
  const secret = tab.get("secret");
  const word = secret?.about === ownWord ? secret.word : "";
  isPeeking &&= Boolean(word);
  $("peek").hidden = !ownWord || !word;
  $("peek").replaceChildren(isPeeking ? make("bdi", "", word) : t("setter.show_mine"));
}

async function setWord() {
  const word = field("secret").value;
  await ask("set_word", { word, hint: field("secret-hint").value });
  // The state that deals the word comes before the answer.
  tab.set("secret", { about: ownWord, word });
  drawPeek();
}

$("peek").onclick = () => {
  isPeeking = !isPeeking;
  drawPeek();
};
$("show-secret").onchange = drawMask;
// After the chat's own listener, which empties the line.
addEventListener("submit", takeFocus);
onSubmit("set-word", () => attempt(setWord()));
