import assert from "node:assert/strict";
import { test } from "node:test";
import type { RunResult, StepVerdict, Value } from "../../src/run/protocol";
import { hoverOf, labelsOf, reportOf, verdictSummary } from "../../src/run/words";

const lines = (first: number, last = first) => ({
  start: { line: first, character: 0 },
  end: { line: last, character: 1 },
});
const value = (name: string, line: number, label: string, detail = label): Value => ({
  name,
  line,
  label,
  detail,
  range: lines(line),
  lanes: [],
  lanesBefore: [],
});
const empty: RunResult = {
  function: "@f",
  range: lines(0, 9),
  parameters: [],
  output: "",
  results: [],
  memory: [],
  notes: [],
  values: [],
  unreached: [],
  steps: [],
};
const labels = (fields: Partial<RunResult>) =>
  labelsOf({ ...empty, ...fields }).map(({ line, kind, text }) => `${line} ${kind} ${text.replace(/\u00a0+/g, " | ")}`);

test("the values of a line share a label, and the outcome ends the function", () => {
  const values = [value("%a", 1, "1"), value("%b", 1, "2"), value("%c", 2, "[3,\n 4]")];
  assert.deepEqual(labels({ values, results: ["7", "8"], memory: [{ name: "%m", value: "[0]" }] }), [
    "1 value %a = 1 | %b = 2",
    "2 value %c = [3, 4]",
    "9 value returns 7, 8 | leaves %m = [0]",
  ]);
});

test("a long result is cut short, and a refusal is shown at its op", () => {
  assert.deepEqual(labels({ results: ["1".repeat(500)] }), [`9 value returns ${"1".repeat(99)}…`]);
  assert.deepEqual(labels({ stop: { range: lines(3), message: "no mfma", refused: true } }), [
    "3 stop cannot run: no mfma",
  ]);
});

test("a value cannot end its hover's code block", () => {
  assert.equal(hoverOf(value("%a", 0, "1", "```\n[x](y)")), "````plaintext\n%a = 1\n\n```\n[x](y)\n````");
});

test("the report has the call, the output and the outcome", () => {
  const parameters = [
    { name: "%n", type: "i32", value: "3" },
    { name: "%m", type: "memref<99xf32>", value: "" },
  ];
  const report = reportOf({ ...empty, parameters, output: "hello\n", results: ["7"], notes: ["one wave"] });
  assert.equal(report, "@f(%n = 3, %m = (generated))\nhello\nReturns 7\nNote: one wave\n");
});

test("a pass that was not checked is never called right", () => {
  const summary = (...verdicts: StepVerdict["verdict"][]) =>
    verdictSummary({ ...empty, steps: verdicts.map((verdict) => ({ pass: "cse", verdict, detail: "" })) });
  assert.equal(summary("same", "differs"), "Step 2, cse, changes the outcome of @f.");
  assert.equal(summary("same", "unknown"), "Passes on @f: 1 unknown, 1 with no change.");
  assert.equal(summary(), "No pass could be checked on @f.");
});
