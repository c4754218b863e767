/** A player's key, from the file of cases that the terminal client is held to as well. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readKey, writeKey } from "../../server/static/base/player-key.js";

const { keys, not_keys } = JSON.parse(readFileSync(new URL("../cases/keys.json", import.meta.url)));

test("a key is written in one way, and read bare or in its link", () => {
  for (const { key, ...player } of keys) {
    assert.equal(writeKey(player), key);
    for (const text of [key, ` ${key}\n`, `My key: https://school.example/games/#key=${key}.`]) {
      assert.deepEqual(readKey(text), player);
    }
  }
});

test("nothing else passes for a key", () => {
  assert.deepEqual(not_keys.filter(readKey), []);
});
