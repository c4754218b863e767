/** What the terminal client must do alike, from the same files of cases. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { codeIn, readCode } from "../../server/static/base/codes.js";
import { applies } from "../../server/static/base/settings.js";

const cases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url)));

test("a code is read from whatever people paste", () => {
  for (const { text, found, read } of cases("codes")) {
    assert.deepEqual({ text, found: codeIn(text), read: readCode(text) }, { text, found, read });
  }
});

test("a setting applies only if the one that it depends on does", () => {
  const rows = JSON.parse(process.env.SERVER_INFO).settings;
  const defaults = Object.fromEntries(rows.map((row) => [row.name, row.default]));
  for (const { settings, own_words, apply, do_not_apply } of cases("settings")) {
    const values = { ...defaults, ...settings, own_words };
    const applying = [...apply, ...do_not_apply].filter((name) => applies(name, rows, (other) => values[other]));
    assert.deepEqual({ settings, applying }, { settings, applying: apply });
  }
});
