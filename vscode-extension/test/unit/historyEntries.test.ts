import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, stepLineOf, versionsOf } from "../../src/history/entries";
import { outcomeOfPreview } from "../../src/preview/outcome";

const result = { before: "a", beforeOps: 1, beforeOrigins: [], after: "c", origins: [], notes: [] };
const step = { ops: 1, milliseconds: 1, origins: [], changed: true, added: {}, removed: {}, functions: [] };
const steps = [
  { ...step, pass: "inline", after: "b" },
  { ...step, pass: "cse", after: "c" },
];

test("the whole diff's sides are those of the first and the last step", () => {
  const outcome = outcomeOfPreview({ ...result, steps });
  assert.deepEqual(
    versionsOf(outcome)?.versions.map(({ text }) => text),
    ["a", "b", "c"],
  );
  assert.equal(stepLineOf(outcome, "whole", "before", 3).step, 0);
  assert.equal(stepLineOf(outcome, "whole", "after", 3).step, 1);
});

test("an entry names both passes where the log cannot tell", () => {
  const steps = [{ pass: "canonicalize" }, { pass: "inline" }];
  const outcome = { ...outcomeOfPreview(result), steps } as Parameters<typeof entriesOf>[1];
  const event = { step: 0, otherStep: 1, kind: "removed", side: "before", line: 0, ops: [] as string[] } as const;
  assert.equal(entriesOf({ op: "func.call", events: [event] }, outcome, "")[1]?.label, "1. canonicalize, or 2. inline");
});

test("a preview without steps is one step, whose entry opens the whole diff", () => {
  const outcome = outcomeOfPreview(result);
  assert.deepEqual(
    versionsOf(outcome)?.versions.map(({ text }) => text),
    ["a", "c"],
  );
  const target = { side: "after", line: 2 } as const;
  const entries = entriesOf(
    { op: "a.b", events: [{ ...target, step: 0, kind: "made", ops: ["a.c"] }] },
    outcome,
    "Fold",
  );
  assert.deepEqual(entries, [
    { kind: "made", label: "Fold", description: "made from a.c", target: { ...target, part: "whole" } },
  ]);
});
