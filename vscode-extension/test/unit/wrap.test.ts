import assert from "node:assert/strict";
import { test } from "node:test";
import { wrap } from "../../src/steps/wrap";

test("a text breaks at spaces and at its own line ends", () => {
  assert.deepEqual(wrap("one two three\n\n  four", 7), ["one two", "three", "four"]);
});

test("a word that is too long loses nothing", () => {
  assert.deepEqual(wrap("a unrealized b", 4), ["a", "unre", "aliz", "ed b"]);
});
