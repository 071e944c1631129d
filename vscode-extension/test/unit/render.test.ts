import assert from "node:assert/strict";
import { test } from "node:test";
import { renderSide } from "../../src/preview/render";

const title = "Preview: fold this op";
const result = { before: "old\n", after: "new\n", notes: [] };

test("the sides differ only in the IR", () => {
  const state = { title, result: { ...result, notes: ["a call stayed"] } };
  const header = "// Preview: fold this op\n// Note: a call stayed\n\n";
  assert.equal(renderSide(state, "before"), `${header}old\n`);
  assert.equal(renderSide(state, "after"), `${header}new\n`);
});

test("every line of a note is a comment", () => {
  const state = { title, result: { ...result, notes: ["one\ntwo\r\nthree\rfour"] } };
  assert.equal(renderSide(state, "after"), `// ${title}\n// Note: one\n// two\n// three\n// four\n\nnew\n`);
});

test("a stale preview keeps its IR on the same lines", () => {
  const state = { title, result, staleReason: "expected ':'\nin this op" };
  assert.equal(renderSide(state, "after"), "// Out of date: expected ':'\n\nnew\n");
});
