import assert from "node:assert/strict";
import { test } from "node:test";
import { plainText } from "../../src/plainText";

test("breaks links and icons without changing what is read", () => {
  const message = 'no body for @"[a](command:one) [b](command:two) $(zap)"';
  assert.doesNotMatch(plainText(message), /\]\(|\$\(/);
  assert.equal(plainText(message).replaceAll("\u200b", ""), message);
});

test("leaves ordinary IR alone", () => {
  const message = "memref.load %m[%i] in @f(%x)";
  assert.equal(plainText(message), message);
});
