import assert from "node:assert/strict";
import { test } from "node:test";
import type { Step } from "../../src/preview/outcome";
import type { FunctionVerdict, Verdict } from "../../src/proof/protocol";
import { proofLines, shortVerdict, suspectsOf } from "../../src/proof/words";

const of = (name: string, verdict: Verdict, detail: string): FunctionVerdict => ({ function: name, verdict, detail });
const proved = of("@a", "proved", "for all inputs");
const bounded = of("@b", "proved", "for all inputs with short loops");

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

test("each step of the faulty one's name in its function is a suspect", () => {
  const step = (pass: string, path: string) => ({ pass, functions: [path] }) as Step;
  const steps = [step("fold", "@a"), step("merge", "@b"), step("merge", "@m::@a"), step("merge", "@a")];
  const functions = [of("@a", "differs", "given 1\nthe step at fault: merge")];
  assert.deepEqual([...suspectsOf({ verdict: "differs", functions }, steps)], [2, 3]);
});
