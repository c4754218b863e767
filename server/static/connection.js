/** One WebSocket that comes back by itself, and pairs each command with its answer. */

import { CLOSE_KICKED, CLOSE_REPLACED, Refusal } from "./protocol.js";
import { word } from "./sentences.js";

const ANSWER_MS = 10_000;
const QUIET_MS = 15_000;
const WAKE_ANSWER_MS = 2_500;
const LONGEST_RETRY_MS = 5_000;

/**
 * @typedef {object} Listener
 * @property {() => void} opened runs before any waiting command is sent
 * @property {(message: any) => void} heard
 * @property {(code: number) => void} closed
 */

/** @type {Listener} */
let listener;
/** @type {WebSocket} */
let socket;
/** @type {Map<number, {frame: string, sent: boolean, settle: (answer: any) => void}>} */
const waiting = new Map();
const UNANSWERED = { type: "refused", code: "offline", message: "The server did not answer. Try again in a moment." };
let lastId = 0;
let failures = 0;
let heardAt = 0;
let retryTimer = 0;

/** @param {Listener} to */
export function connect(to) {
  listener = to;
  open();
  setInterval(() => Date.now() - heardAt >= QUIET_MS && probe(ANSWER_MS), QUIET_MS / 3);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
}

function open() {
  clearTimeout(retryTimer);
  socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  // With no route to the server, a browser may keep trying for minutes.
  retryTimer = setTimeout(reconnect, ANSWER_MS);
  socket.onopen = () => {
    clearTimeout(retryTimer);
    listener.opened();
    for (const command of waiting.values()) send(command);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    heardAt = Date.now();
    if (message.type !== "refused") failures = 0;
    listener.heard(message);
    waiting.get(message.id)?.settle(message);
  };
  socket.onclose = ({ code }) => reconnect(code);
}

/** Gives up on this socket without waiting for it to close, which a dead one never does. */
export function reconnect(code = 0) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  for (const command of waiting.values()) if (command.sent) command.settle(UNANSWERED);
  listener.closed(code);
  clearTimeout(retryTimer);
  // Spread out, so that a class does not come back to a restarted server all at once.
  const pause = Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  retryTimer = setTimeout(open, code === CLOSE_KICKED || code === CLOSE_REPLACED ? 0 : pause);
}

/** A phone that slept still believes in its socket. */
function wake() {
  if (socket.readyState > WebSocket.OPEN) open();
  else probe(WAKE_ANSWER_MS);
}

/** A page cannot send a WebSocket ping, so it asks a harmless question. @param {number} patience */
function probe(patience) {
  if (socket.readyState === WebSocket.OPEN) ask("info", {}, patience).catch(() => {});
}

/** @param {{frame: string, sent: boolean}} command */
function send(command) {
  if (command.sent || socket.readyState !== WebSocket.OPEN) return;
  socket.send(command.frame);
  command.sent = true;
}

/**
 * Sends a command, as soon as there is a connection. Rejects with a Refusal.
 * @template {string} Type
 * @param {Type} type @param {object} fields
 * @returns {Promise<Type extends keyof import("./protocol.js").Answers ? import("./protocol.js").Answers[Type] : void>}
 */
export function ask(type, fields = {}, patience = ANSWER_MS) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const command = {
      frame: JSON.stringify({ ...fields, type, id }),
      sent: false,
      /** @param {any} answer */
      settle(answer) {
        clearTimeout(timer);
        waiting.delete(id);
        if (answer.type === "refused") reject(new Refusal(answer.code, word(answer), answer.params));
        else resolve(answer);
      },
    };
    const timer = setTimeout(() => (command.sent ? reconnect() : command.settle(UNANSWERED)), patience);
    waiting.set(id, command);
    send(command);
  });
}
