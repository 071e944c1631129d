import assert from "node:assert/strict";
import { test } from "node:test";
import type { FunctionVerdict, Verdict } from "../../src/proof/protocol";
import { proofLines, shortVerdict } from "../../src/proof/words";

const of = (name: string, verdict: Verdict, detail: string): FunctionVerdict => ({
  function: name,
  verdict,
  detail,
  hasLimits: false,
});
const proved = of("@a", "proved", "for all inputs");
const bounded = { ...of("@b", "proved", "for all inputs with short loops"), hasLimits: true };

test("the worst verdict leads, and each proof keeps its bounds", () => {
  const functions = [proved, bounded, { ...proved, function: "@c" }, of("@d", "differs", "given 1\nit was 2")];
  assert.deepEqual(proofLines({ verdict: "differs", functions }), [
    "Differs (@d): given 1",
    "  it was 2",
    "Proved (@a, @c): for all inputs",
    "Proved (@b): for all inputs with short loops",
  ]);
});

test("a short verdict claims no more than the long one", () => {
  assert.equal(shortVerdict({ verdict: "proved", functions: [proved] }), "Proved for all inputs");
  assert.equal(shortVerdict({ verdict: "proved", functions: [proved, bounded] }), "Proved, with limits");
  assert.equal(shortVerdict({ verdict: "tested", functions: [proved, of("@b", "tested", "on 8")] }), "Tested");
});
