// One client for each kind of server. `open(addresses, number, show, fail)` seats four players in a new room, starts
// the game and returns a { guess(letter), vote() } for each seat. It calls show(seat, { phase, round, guesses, turn })
// for every state that a seat receives, with `turn` as a seat number, and fail(reason) for everything that goes wrong.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { SEATS } from "./hangman.mjs";

/** Runs `sit` for one seat after the other, so that the order of the seats is known. */
async function eachSeat(sit) {
  const seats = [];
  for (let seat = 0; seat < SEATS; seat++) seats.push(await sit(seat));
  return seats;
}

async function connect(url, receive, fail) {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  socket.on("message", (data) => receive(JSON.parse(data)));
  socket.on("error", (error) => fail(error.message));
  socket.on("close", (code) => fail(`closed with ${code}`));
  await once(socket, "open");
  return (message) => socket.send(JSON.stringify(message));
}

/** With several servers, the seats of each room are spread over them. */
async function hangman(addresses, number, show, fail) {
  const ids = [];
  // Turn clocks run, but do not run out while thousands of other rooms are being opened.
  const settings = { turn_seconds: 60 };
  let room;
  const sends = await eachSeat(async (seat) => {
    let onJoined;
    const joined = new Promise((resolve) => (onJoined = resolve));
    const receive = (message) => {
      if (message.type === "joined") onJoined(message);
      if (message.type === "refused") fail(message.code);
      if (message.type === "state" && message.round) {
        const { phase, round, turn } = message;
        show(seat, { phase, round: round.number, guesses: round.guesses, turn: ids.indexOf(turn?.player) });
      }
    };
    const send = await connect(`ws://${addresses[seat % addresses.length]}/ws`, receive, fail);
    const who = { id: 1, name: `Player ${number}-${seat}`, token: randomUUID() };
    send(seat === 0 ? { type: "create", settings, ...who } : { type: "join", room, ...who });
    ({ room, player: ids[seat] } = await joined);
    return send;
  });
  sends[0]({ type: "start" });
  return sends.map((send) => ({
    guess: (letter) => send({ type: "guess", letter }),
    vote: () => send({ type: "vote", again: true }),
  }));
}

/** The floor has no game, so each frame stands for the next guess of an endless round. */
function floor([address], number, show, fail) {
  return eachSeat(async (seat) => {
    let guesses = 0;
    const advance = () => show(seat, { phase: "guessing", round: 1, guesses, turn: guesses++ % SEATS });
    const send = await connect(`ws://${address}/${number}`, advance, fail);
    advance();
    return { guess: (letter) => send({ type: "guess", letter }) };
  });
}

async function colyseus([address], number, show, fail) {
  const { Client } = await import("@colyseus/sdk");
  const client = new Client(`ws://${address}`);
  let roomId;
  return eachSeat(async (seat) => {
    const who = { name: `Player ${number}-${seat}` };
    const room = await (seat === 0 ? client.create("hangman", who) : client.joinById(roomId, who));
    roomId = room.roomId;
    room.onStateChange(({ phase, round, guesses, turn }) => show(seat, { phase, round, guesses, turn }));
    room.onMessage("refused", () => fail("refused"));
    room.onError((code) => fail(`error ${code}`));
    room.onDrop((code) => fail(`dropped with ${code}`));
    room.onLeave((code) => fail(`closed with ${code}`));
    return { guess: (letter) => room.send("guess", letter), vote: () => room.send("vote") };
  });
}

async function boardgame([address], number, show, fail) {
  const { Client } = await import("boardgame.io/dist/cjs/client.js");
  const { SocketIO } = await import("boardgame.io/dist/cjs/multiplayer.js");
  const { Hangman } = await import("./boardgame-game.mjs");
  const multiplayer = SocketIO({ server: address, socketOpts: { transports: ["websocket"], forceNew: true } });
  const match = { game: Hangman, multiplayer, numPlayers: SEATS, matchID: `room-${number}`, debug: false };
  return eachSeat(async (seat) => {
    const client = Client({ ...match, playerID: String(seat) });
    await new Promise((synced) => {
      client.subscribe((state) => state && synced(show(seat, state.G)));
      client.start();
    });
    client.transport.socket.on("disconnect", fail);
    return client.moves;
  });
}

export const clients = { hangman, floor, colyseus, boardgame };
