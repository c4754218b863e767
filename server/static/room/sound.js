/** A few short tunes, made by the browser, and the button that mutes them. */

import { $ } from "../base/dom.js";
import { browser, tab } from "../base/memory.js";

/** @import { Cue } from "./cues.js" */

const BEAT_S = 0.09;
const RING_S = 0.35;
const VOLUME = 0.16;
/** Semitones from the A of 440 Hz, one to a beat, with null for a rest. @type {Record<Cue, (number | null)[]>} */
const TUNES = {
  turn: [10, null, 15],
  hit: [3, 10],
  miss: [-11, -14],
  tick: [22],
  win: [3, 7, 10, 15],
  loss: [-2, null, -6, null, -9],
  podium: [3, 3, 3, 10, null, 7, 10, 15, null, 19],
};

/** @type {AudioContext | undefined} */
let audio;
let startsSilent = false;

/** What was chosen at home must not make one tablet play in class, so there only this tab's choice counts. */
const isOn = () => (startsSilent ? tab.get("sound") : (browser.get("sound") ?? true)) === true;

/** @param {boolean} isPupil */
export function drawSound(isPupil) {
  startsSilent = isPupil;
  $("sound").setAttribute("aria-pressed", String(isOn()));
}

/** @param {Cue[]} cues */
export function play(...cues) {
  if (!cues.length || !isOn() || !wake()) return;
  const notes = cues.flatMap((cue) => [...TUNES[cue], null, null]);
  for (const [beat, pitch] of notes.entries()) if (pitch !== null) ring(pitch, beat * BEAT_S);
}

/** A browser allows sound only after a tap or a key. Notes that were queued until then would all come at once. */
function wake() {
  if (!window.AudioContext || navigator.userActivation?.hasBeenActive === false) return false;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio.state === "running" || navigator.userActivation?.isActive;
}

/** @param {number} pitch @param {number} delay in seconds */
function ring(pitch, delay) {
  if (!audio) return;
  const [tone, envelope, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
  tone.type = "triangle";
  tone.frequency.value = 440 * 2 ** (pitch / 12);
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(VOLUME, start + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + RING_S);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + RING_S);
}

$("sound").onclick = () => {
  const wanted = !isOn();
  for (const shelf of [browser, tab]) shelf.set("sound", wanted);
  drawSound(startsSilent);
  play("hit");
};
// Safari lets a page start its sound only from inside the handler of a tap or a key.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => isOn() && wake());
