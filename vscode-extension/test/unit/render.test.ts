import assert from "node:assert/strict";
import { test } from "node:test";
import { type Attempt, outcomeOfFailure, outcomeOfPreview } from "../../src/preview/outcome";
import type { PreviewResult } from "../../src/preview/protocol";
import { renderSide, sourceLineOf } from "../../src/preview/render";

const title = "Preview: fold this op";
const result: PreviewResult = {
  before: "old\n",
  beforeOps: 1,
  beforeOrigins: [[0, 4]],
  after: "new\n",
  origins: [[0, 7]],
  notes: [],
};
const step = (pass: string, after: string, changed: boolean) => ({
  pass,
  after,
  changed,
  added: {},
  removed: {},
  functions: [],
  ops: 1,
  milliseconds: 1,
  origins: [],
});
const attempt: Attempt = { request: { textDocument: { uri: "file:///a.mlir" }, transform: "pipeline" }, text: "" };
const stateOf = (fields: Partial<PreviewResult>) => ({ title, outcome: outcomeOfPreview({ ...result, ...fields }) });

test("the sides differ only in the IR", () => {
  const state = stateOf({ notes: ["a call stayed"] });
  const header = "// Preview: fold this op\n// Note: a call stayed\n\n";
  assert.equal(renderSide(state, "whole", "before"), `${header}old\n`);
  assert.equal(renderSide(state, "whole", "after"), `${header}new\n`);
});

test("every line of a note is a comment", () => {
  const state = stateOf({ notes: ["one\ntwo\r\nthree\rfour"] });
  assert.equal(renderSide(state, "whole", "after"), `// ${title}\n// Note: one\n// two\n// three\n// four\n\nnew\n`);
});

test("assembly gets its own kind of comment", () => {
  assert.equal(renderSide(stateOf({ notes: ["one"] }), "whole", "after", ";"), `; ${title}\n; Note: one\n\nnew\n`);
});

test("a stale preview keeps its IR on the same lines", () => {
  const state = { ...stateOf({}), staleReason: "expected ':'\nin this op" };
  assert.equal(renderSide(state, "whole", "after"), "// Out of date: expected ':'\n\nnew\n");
});

test("a step is compared with the step before it", () => {
  const state = stateOf({ steps: [step("inline", "new\n", true), step("cse", "new\n", false)] });
  assert.equal(renderSide(state, 0, "before"), "// Step 1: inline\n\nold\n");
  assert.equal(renderSide(state, 1, "before"), "// Step 2: cse (no change)\n\nnew\n");
});

test("a failure leaves the earlier steps, and explains the missing ones", () => {
  const data = { ...result, steps: [step("inline", "half\n", true)], failedPass: "cse" };
  const state = { title, outcome: outcomeOfFailure("'cse' crashes\nnote: in @f", data, attempt) };
  assert.equal(renderSide(state, 0, "after"), "// Step 1: inline\n\nhalf\n");
  assert.equal(renderSide(state, 1, "after"), "// Stopped: 'cse' crashes\n\n");
  assert.equal(renderSide(state, "whole", "after"), "// Stopped: 'cse' crashes\n// note: in @f\n\nhalf\n");
});

test("origins count from below the notes, and lapse with the preview", () => {
  const state = stateOf({ notes: ["one\ntwo"] });
  assert.equal(sourceLineOf(state, "whole", "before", 4), 4);
  assert.equal(sourceLineOf(state, "whole", "after", 4), 7);
  assert.equal(sourceLineOf(state, "whole", "after", 0), undefined);
  assert.equal(sourceLineOf({ ...state, staleReason: "broken" }, "whole", "after", 4), undefined);
});

const rebuilt = (previous: Partial<PreviewResult>, current: Partial<PreviewResult>) => ({
  ...stateOf({ compiler: "acme-opt", ...current }),
  previousBuild: stateOf({ compiler: "acme-opt", ...previous }).outcome,
});

test("the results of two builds differ only in the IR, and each leads to its own source", () => {
  const state = rebuilt({ after: "older\n", origins: [[0, 2]] }, {});
  const note = 'Note: the new build of acme-opt changed this result.\n// See "MLIR: Compare with Previous Build".';
  assert.equal(renderSide(state, "whole", "previousBuild"), `// ${title}\n// ${note}\n\nolder\n`);
  assert.equal(renderSide(state, "whole", "after"), `// ${title}\n// ${note}\n\nnew\n`);
  assert.equal(sourceLineOf(state, "whole", "previousBuild", 4), 2);
  assert.equal(sourceLineOf(state, "whole", "after", 4), 7);
});

test("each step says whether the new build changed it", () => {
  const first = step("inline", "half\n", true);
  const state = rebuilt(
    { steps: [first, step("cse", "older\n", true)] },
    { steps: [first, step("cse", "new\n", true)] },
  );
  assert.match(renderSide(state, 0, "after"), /gives the same result/);
  assert.match(renderSide(state, 1, "after"), /changed this result/);
});

test("a new failure is a change, although the text is the same", () => {
  const outcome = outcomeOfFailure("'cse' crashes", { ...result, failedPass: "cse", compiler: "acme-opt" }, attempt);
  const state = { ...rebuilt({ after: result.before }, {}), outcome };
  assert.match(renderSide(state, "whole", "after"), /acme-opt changed this result/);
});

test("a comparison of builds says when the previous result is gone", () => {
  assert.match(renderSide(stateOf({}), "whole", "previousBuild"), /^\/\/ The previous build has no result/);
  assert.equal(sourceLineOf(stateOf({}), "whole", "previousBuild", 2), undefined);
});
