import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Attempt,
  type Outcome,
  outcomeOfDump,
  outcomeOfFailure,
  outcomeOfPreview,
} from "../../src/preview/outcome";
import type { DumpStep, PreviewProgress } from "../../src/preview/protocol";
import { type Filter, filterSummary, noFilter, rowsOf } from "../../src/steps/rows";

const unchanged = { changed: false, added: {}, removed: {}, functions: [] };
const inlined = { changed: true, added: { "arith.addi": 1 }, removed: { "func.call": 2 }, functions: ["@a::@f"] };
const progress: PreviewProgress = {
  before: "old",
  beforeOps: 9,
  beforeOrigins: [],
  steps: [
    { ...inlined, pass: "inline", after: "new", ops: 1, milliseconds: 1500, origins: [] },
    { ...unchanged, pass: "cse", after: "new", ops: 1, milliseconds: 0.01, origins: [] },
  ],
};
const pipeline = outcomeOfPreview({ ...progress, after: "new", origins: [], notes: [] });
const step: DumpStep = { ...unchanged, pass: "cse", line: 0, function: "", unknown: false, failed: false, ops: 3 };
const attempt: Attempt = { request: { textDocument: { uri: "file:///a.mlir" }, transform: "pipeline" }, text: "" };

function listed(outcome: Outcome, filter: Partial<Filter> = {}): string[] {
  return rowsOf(outcome, { ...noFilter, ...filter })
    .flatMap((row) => [row, ...row.children])
    .map((row) => `${row.kind} | ${row.label} | ${row.description}`);
}

test("a pipeline lists its total, then functions, op counts and times", () => {
  assert.deepEqual(listed(pipeline), [
    "whole | All passes | 9 → 1 op · 1.5 s",
    "changed | 1. inline | @f · 9 → 1 op · 1.5 s",
    "added | arith.addi | 1 added",
    "removed | func.call | 2 removed",
    "unchanged | 2. cse | no change · <0.1 ms",
  ]);
});

test("a failed pass and its notes follow the steps, whatever the filter", () => {
  const outcome = outcomeOfFailure("it crashes\n  in @f\n", { ...progress, failedPass: "sccp" }, attempt);
  assert.deepEqual(listed(outcome, { text: "nothing" }), ["failed | 3. sccp | it crashes", "note | in @f | "]);
});

test("a dump marks failed and unknown steps, which count as changes", () => {
  const steps = [
    { ...step, unknown: true },
    step,
    { ...step, function: "@f", changed: true },
    { ...step, failed: true },
  ];
  assert.deepEqual(listed(outcomeOfDump({ steps }), { onlyChanged: true }), [
    "unknown | 1. cse | change unknown",
    "changed | 3. cse | @f · 3 ops",
    "failed | 4. cse | failed",
  ]);
});

test("functions of the same name keep their paths", () => {
  const steps = ["@a::@f", "@b::@f", "@b::@g", "@b::@g"].map((path) => ({ ...step, function: path }));
  const names = rowsOf(outcomeOfDump({ steps })).map(({ description }) => description.split(" ")[0]);
  assert.deepEqual(names, ["@a::@f", "@b::@f", "@g", "@g"]);
});

test("a filter finds steps by op, function or pass", () => {
  const labels = (text: string) => listed(pipeline, { text }).map((row) => row.split(" | ")[1]);
  assert.deepEqual(labels("CALL"), ["All passes", "1. inline", "func.call"]);
  assert.deepEqual(labels("@f"), ["All passes", "1. inline", "arith.addi", "func.call"]);
  assert.deepEqual(labels("cse"), ["All passes", "2. cse"]);
  const filter = { text: "call", onlyChanged: true };
  assert.equal(filterSummary(pipeline, rowsOf(pipeline, filter), filter), "1 of 2 steps: call · only changes");
});

test("a lowering's listings follow its steps, and its whole ends with the last MLIR", () => {
  const llvm = { ...unchanged, pass: "LLVM IR", after: "define", ops: 0, milliseconds: 2, origins: [] };
  const steps = [...(progress.steps ?? []), { ...llvm, language: "llvm" as const }];
  const outcome = outcomeOfPreview({ ...progress, steps, after: "define", origins: [], notes: [] });
  assert.equal(listed(outcome).at(-1), "listing | 3. LLVM IR | 2.0 ms");
  assert.equal(outcome.whole?.after.text, "new");
});

test("ops that no pass lowers cannot be reduced", () => {
  const isReducible = (failedPass: string) =>
    outcomeOfFailure("no", { ...progress, failedPass }, attempt).failure?.isReducible;
  assert.deepEqual(["cse", "LLVM IR"].map(isReducible), [true, false]);
});

test("a note is listed whole", () => {
  const note = "'scf.for' is left on line 3: add convert-scf-to-cf before convert-cf-to-llvm";
  const notice = rowsOf({ ...pipeline, notes: [note] }).at(-1);
  assert.equal([notice, ...(notice?.children ?? [])].map((row) => row?.label).join(" "), note);
});

test("a step that changes the outcome shows why, whatever the filter", () => {
  const rows = rowsOf(pipeline, { ...noFilter, text: "nothing" }, [
    { pass: "inline", verdict: "same", detail: "" },
    { pass: "cse", verdict: "differs", detail: "before: 1\nafter: 2" },
  ]);
  assert.deepEqual(
    rows.flatMap((row) => [row, ...row.children]).map(({ label }) => label),
    ["All passes", "2. cse", "before: 1", "after: 2"],
  );
});

test("a checked step says whether it was proved or tested, and shows a proof's bounds", () => {
  const rows = rowsOf(pipeline, noFilter, [
    { pass: "inline", verdict: "same", certainty: "proved", detail: "for short loops", hasLimits: true },
    { pass: "cse", verdict: "same", certainty: "tested", detail: "on 8 inputs" },
  ]).slice(1);
  assert.deepEqual(
    rows.map(({ description, expanded, children }) => [description.split(" ")[0], expanded, children[0]?.label]),
    [
      ["proved", true, "for short loops"],
      ["tested", false, "on 8 inputs"],
    ],
  );
});
