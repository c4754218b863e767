// Usage: node colyseus-server.mjs [tuned] PORT

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { SEATS, beginRound, guess, pickWord, vote } from "./hangman.mjs";

const port = Number(process.argv.at(-1));
const tuned = process.argv[2] === "tuned";

const Player = schema({ name: t.string(), score: t.uint32(), voted: t.boolean() }, "Player");
const Game = schema(
  {
    phase: t.string(),
    round: t.uint32(),
    turn: t.uint8(),
    guesses: t.uint8(),
    livesLeft: t.uint8(),
    cells: t.string(),
    hits: t.string(),
    misses: t.string(),
    outcome: t.string(),
    word: t.string(),
    players: t.array(Player),
  },
  "Game",
);

class Hangman extends Room {
  maxClients = SEATS;

  onCreate() {
    this.state = new Game({ phase: "lobby", round: 0, turn: 0, guesses: 0 });
    // A slow timer and not null: with null, Colyseus ticks each room's clock 60 times a second.
    if (tuned) this.patchRate = 3_600_000;
    this.onMessage("guess", (client, letter) => {
      if (!guess(this.state, this.secret, client.userData, letter)) client.send("refused");
      this.changed();
    });
    this.onMessage("vote", (client) => {
      if (vote(this.state, client.userData)) this.nextWord();
      this.changed();
    });
  }

  onJoin(client, { name }) {
    client.userData = this.state.players.length;
    this.state.players.push(new Player({ name, score: 0, voted: false }));
    if (this.state.players.length === SEATS) this.nextWord();
    this.changed();
  }

  nextWord() {
    this.secret = pickWord();
    beginRound(this.state, this.secret);
  }

  changed() {
    if (tuned) this.broadcastPatch();
  }
}

// Tuned, it pings every 20 s as the websockets library does, instead of every 3 s.
const transport = new WebSocketTransport(tuned ? { pingInterval: 20_000 } : {});
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("hangman", Hangman);
await server.listen(port, "127.0.0.1");
