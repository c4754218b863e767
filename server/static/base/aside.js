/** One command on a connection of its own, for what the server takes only from outside a room. */

import { socketAddress } from "./address.js";
import { Refusal } from "./protocol.js";
import { t, translate } from "./sentences.js";

const ANSWER_MS = 15_000;

/** Rejects with a Refusal. @param {string} type @param {object} fields @returns {Promise<any>} */
export function askAside(type, fields) {
  const socket = new WebSocket(socketAddress());
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Refusal("offline", t("link.unanswered")));
    setTimeout(giveUp, ANSWER_MS);
    socket.onclose = giveUp;
    socket.onopen = () => socket.send(JSON.stringify({ ...fields, type }));
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.type === "refused") reject(new Refusal(answer.code, translate(answer), answer.params));
      else resolve(answer);
    };
  }).finally(() => socket.close());
}
