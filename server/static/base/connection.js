/** One WebSocket that comes back by itself, and pairs each command with its answer. */

import { socketAddress } from "./address.js";
import { Refusal } from "./protocol.js";
import { t, translate } from "./sentences.js";

/**
 * The page always meets its own server, which leaves nothing out of `info`.
 * @import * as Messages from "./messages.js"
 * @typedef {Omit<Messages.Answers, "info"> & {info: Required<Messages.Info>}} Answers
 */

const ANSWER_MS = 10_000;
const QUIET_MS = 3_000;
const QUIET_CHECK_MS = 500;
const WAKE_ANSWER_MS = 2_500;
const LONGEST_RETRY_MS = 3_000;
// This much of a command's patience passes before the player is told that something is wrong.
const DOUBT = 0.25;
// From here up, a close code is the game's own, and the server is well.
const GAME_CLOSE_CODES = 4000;
// The server ends a connection that has been in no room for two minutes.
const CLOSE_IDLE = 1008;
const RELOAD_CHECK_MS = 1000;
// Each of these means something new when it is sent again. Any other that comes twice in a row is a double tap.
const REPEATABLE = ["add_bot", "chat", "report"];

/**
 * @typedef {object} Listener
 * @property {() => void} opened runs before any waiting command is sent
 * @property {(message: any) => void} heard
 * @property {(code: number) => void} closed
 * @property {(isOnline: boolean) => void} online
 */

/** @type {Listener} */
let listener;
/** @type {WebSocket | null} */
let socket = null;
/** @type {AbortController | null} */
let knocking = null;
/** @type {Map<number, {frame: string, sent: boolean, settle: (answer: any) => void}>} */
const waiting = new Map();
let lastId = 0;
let failures = 0;
let heardAt = 0;
let retryTimer = 0;
let isAnswering = true;
/** @type {{id: number, command: string, answer: Promise<any>} | undefined} */
let latest;

export const isOnline = () => isAnswering;

const unanswered = () => ({ type: "refused", code: "offline", message: t("link.unanswered") });

/** @param {Listener} to */
export function connect(to) {
  listener = to;
  open();
  setInterval(probeIfQuiet, QUIET_CHECK_MS);
  // "Offline" proves nothing, since the server may be on this very computer.
  for (const change of ["online", "offline"]) addEventListener(change, wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

/** @param {boolean} value */
function setOnline(value) {
  if (value !== isAnswering) listener.online(value);
  isAnswering = value;
}

function open() {
  socket = new WebSocket(socketAddress());
  // With no route to the server, a browser may keep trying for minutes.
  retryIn(ANSWER_MS, reconnect);
  socket.onopen = () => {
    clearTimeout(retryTimer);
    heardAt = Date.now();
    setOnline(true);
    listener.opened();
    for (const command of waiting.values()) send(command);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    heardAt = Date.now();
    if (message.type !== "refused") failures = 0;
    setOnline(true);
    listener.heard(message);
    waiting.get(message.id)?.settle(message);
  };
  socket.onclose = ({ code }) => reconnect(code);
}

/** Asks over HTTP whether the server is back, since Firefox delays the next WebSocket after each that fails. */
async function knock() {
  knocking?.abort();
  knocking = new AbortController();
  const { signal } = knocking;
  retryIn(ANSWER_MS / 2, knock);
  const answer = await fetch("icon.svg", { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  if (signal.aborted) return;
  if (!answer?.ok) return retryIn(backOff(), knock);
  open();
  const version = answer.headers.get("Page-Version");
  if (version && version !== document.documentElement.dataset.version) reloadWhenFree();
}

/** The server has been upgraded. A reload keeps the seat, but would lose what is in an open form. */
function reloadWhenFree() {
  if (document.querySelector("dialog[open]")) setTimeout(reloadWhenFree, RELOAD_CHECK_MS);
  else location.reload();
}

/** Gives up on this socket without waiting for it to close, which a dead one never does. */
export function reconnect(code = 0) {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  for (const command of waiting.values()) if (command.sent) command.settle(unanswered());
  // An idle connection is opened again unseen, but only once, in case the server keeps on closing it.
  const wasOnlyIdle = code === CLOSE_IDLE && failures++ === 0;
  if (code >= GAME_CLOSE_CODES || wasOnlyIdle) open();
  else {
    setOnline(false);
    retryIn(backOff(), knock);
  }
  listener.closed(code);
}

/** Spread out, so that a class does not come back to a restarted server all at once. */
const backOff = () => Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);

/** @param {number} ms @param {() => unknown} action */
function retryIn(ms, action) {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(() => action(), ms);
}

/** A phone that slept still believes in its socket. Commands are answered in order, so one that waits is probe enough. */
function wake() {
  if (!socket) knock();
  else if (!waiting.size) probe(WAKE_ANSWER_MS);
}

function probeIfQuiet() {
  if (Date.now() - heardAt >= QUIET_MS && !waiting.size && !document.hidden) probe(ANSWER_MS);
}

/** A page cannot send a WebSocket ping. @param {number} patience */
function probe(patience) {
  if (socket?.readyState === WebSocket.OPEN) ask("ping", {}, patience).catch(() => {});
}

/** @param {{frame: string, sent: boolean}} command */
function send(command) {
  if (command.sent || socket?.readyState !== WebSocket.OPEN) return;
  socket.send(command.frame);
  command.sent = true;
}

/**
 * Sends a command, as soon as there is a connection. Rejects with a Refusal.
 * One that repeats the last, before that is answered, is not sent again and shares its answer.
 * @template {keyof Answers} Type
 * @param {Type} type @param {object} fields
 * @returns {Promise<Answers[Type]>}
 */
export function ask(type, fields = {}, patience = ANSWER_MS) {
  const command = JSON.stringify({ ...fields, type });
  if (latest?.command === command && waiting.has(latest.id) && !REPEATABLE.includes(type)) return latest.answer;
  const id = ++lastId;
  latest = { id, command, answer: awaitAnswer(id, JSON.stringify({ ...fields, type, id }), patience) };
  return latest.answer;
}

/** @param {number} id @param {string} frame @param {number} patience */
function awaitAnswer(id, frame, patience) {
  const askedAt = Date.now();
  return new Promise((resolve, reject) => {
    const command = {
      frame,
      sent: false,
      /** @param {any} answer */
      settle(answer) {
        for (const timer of timers) clearTimeout(timer);
        waiting.delete(id);
        if (answer.type === "refused") reject(new Refusal(answer.code, translate(answer), answer.params));
        else resolve(answer);
      },
    };
    // One that waits behind a slow command shares that one's patience.
    const isFirstInLine = () => waiting.keys().next().value === id;
    const timers = [
      setTimeout(() => isFirstInLine() && heardAt <= askedAt && setOnline(false), patience * DOUBT),
      setTimeout(() => (command.sent && isFirstInLine() ? reconnect() : command.settle(unanswered())), patience),
    ];
    waiting.set(id, command);
    send(command);
  });
}
