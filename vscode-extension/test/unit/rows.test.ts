import assert from "node:assert/strict";
import { test } from "node:test";
import { type Outcome, outcomeOfDump, outcomeOfFailure, outcomeOfPreview } from "../../src/preview/outcome";
import { rowsOf } from "../../src/steps/rows";

const progress = {
  before: "old",
  beforeOps: 9,
  beforeOrigins: [],
  steps: [
    { pass: "inline", after: "new", ops: 1, milliseconds: 1500, changed: true, origins: [] },
    { pass: "cse", after: "new", ops: 1, milliseconds: 0.01, changed: false, origins: [] },
  ],
};

const listed = (outcome: Outcome) => rowsOf(outcome).map((row) => `${row.kind} | ${row.label} | ${row.description}`);

test("a pipeline lists its total, then op counts and times", () => {
  assert.deepEqual(listed(outcomeOfPreview({ ...progress, after: "new", origins: [], notes: [] })), [
    "whole | All passes | 9 → 1 op · 1.5 s",
    "changed | 1. inline | 9 → 1 op · 1.5 s",
    "unchanged | 2. cse | no change · <0.1 ms",
  ]);
});

test("a failed pass follows the steps that finished", () => {
  const rows = listed(outcomeOfFailure("it crashes", { ...progress, failedPass: "sccp" }));
  assert.deepEqual(rows.slice(1), ["unchanged | 2. cse | no change · <0.1 ms", "failed | 3. sccp | it crashes"]);
});

test("a dump has neither times nor a total", () => {
  const steps = [{ pass: "cse", line: 0, before: "old", after: "new", changed: true, ops: 3 }];
  assert.deepEqual(listed(outcomeOfDump({ steps })), ["changed | 1. cse | 3 ops"]);
});
