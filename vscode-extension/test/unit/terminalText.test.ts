import assert from "node:assert/strict";
import { test } from "node:test";
import { terminalLines } from "../../src/lit/terminalText";

test("each line ends as a terminal needs it", () => {
  assert.equal(terminalLines("a\n\tb\r\nc"), "a\r\n\tb\r\nc\r\n");
});

test("a test's text cannot steer the terminal", () => {
  assert.equal(terminalLines("\x1b[2Ja\x9b2J\x07"), "\ufffd[2Ja\ufffd2J\ufffd\r\n");
});
