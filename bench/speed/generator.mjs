// Usage: node --expose-gc generator.mjs CLIENT ROOMS PORT...
// Opens the rooms, on loopback only, and prints "ready". Then it plays each input line, "RATE SECONDS", and answers
// it with one line of JSON.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { clients } from "./clients.mjs";
import { SEATS } from "./hangman.mjs";

const LETTERS = "etaoinsrhldcumfpgwybvkxjqz";
const TYPICAL_ROUND_GUESSES = 12;
const OPENING_AT_ONCE = 25;
const OPENING_LIMIT_S = 120;
const DRAIN_S = 2;

const open = clients[process.argv[2]];
const [roomCount, ...ports] = process.argv.slice(3).map(Number);
const addresses = ports.map((port) => `127.0.0.1:${port}`);
let latenciesMs = [];
let errors = {};
const fail = (reason) => (errors[reason] = (errors[reason] ?? 0) + 1);

/** Four players. They vote by themselves, and guess when told to. */
class Table {
  views = Array(SEATS).fill(null);
  seats = null;
  pending = null;
  votedInRound = 0;
  onReady = null;

  /** True when all four see the same open turn. */
  get ready() {
    const [first] = this.views;
    const same = (view) => view?.phase === "guessing" && view.round === first.round && view.guesses === first.guesses;
    return !this.pending && this.views.every(same);
  }

  show(seat, view) {
    this.views[seat] = view;
    const { pending } = this;
    if (pending && this.views.every((each) => each.round > pending.round || each.guesses > pending.guesses)) {
      latenciesMs.push(performance.now() - pending.sentAt);
      this.pending = null;
    }
    if (view.round > this.votedInRound && this.views.every((each) => each?.phase === "voting")) {
      this.votedInRound = view.round;
      for (const each of this.seats) each.vote();
    }
    if (this.onReady && this.ready) this.onReady();
  }

  guess() {
    const { round, guesses, turn } = this.views[0];
    this.pending = { round, guesses, sentAt: performance.now() };
    this.seats[turn].guess(LETTERS[guesses % LETTERS.length]);
  }

  async untilReady() {
    if (!this.ready) await new Promise((resolve) => (this.onReady = resolve));
    this.onReady = null;
  }
}

/** Each table gets a different head start, or all rounds would end, and all votes arrive, at the same time. */
async function openTables() {
  const tables = Array.from({ length: roomCount }, () => new Table());
  const waiting = tables.entries();
  const opener = async () => {
    for (const [number, table] of waiting) {
      table.seats = await open(addresses, number, table.show.bind(table), fail);
      await table.untilReady();
      for (let guesses = 0; guesses < number % TYPICAL_ROUND_GUESSES; guesses++) {
        table.guess();
        await table.untilReady();
      }
    }
  };
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, opener));
  return tables;
}

let nextTable = 0;

/** Guesses by the clock, table after table. A table that is still waiting loses its go, which counts as an error. */
async function play(tables, rate, seconds) {
  latenciesMs = [];
  const startedAt = performance.now();
  for (let slot = 0; slot < seconds * rate; slot++) {
    while (performance.now() < startedAt + (slot * 1000) / rate) await sleep(1);
    const table = tables[nextTable++ % tables.length];
    if (table.ready) table.guess();
    else fail("table not ready");
  }
  for (let ms = 0; ms < DRAIN_S * 1000 && tables.some((table) => table.pending); ms += 5) await sleep(5);
  for (const table of tables) if (table.pending) fail("no answer");

  latenciesMs.sort((a, b) => a - b);
  const percentile = (share) => latenciesMs[Math.floor(share * latenciesMs.length)] ?? 0;
  return { guesses: latenciesMs.length, p50_ms: percentile(0.5), p99_ms: percentile(0.99), errors };
}

const giveUp = setTimeout(() => {
  console.error("The rooms did not open in time.", errors);
  process.exit(1);
}, OPENING_LIMIT_S * 1000);
const tables = await openTables();
clearTimeout(giveUp);
gc(); // Now, so that the garbage of opening does not stall the measuring.
console.log("ready");

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await play(tables, ...line.split(" ").map(Number))));
  errors = {};
}
process.exit(0);
