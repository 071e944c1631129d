import assert from "node:assert/strict";
import { test } from "node:test";
import { exampleRow, implementationRow, testRow } from "../../src/uses/rows";

const start = { line: 6, character: 0 };
const location = { uri: "file:///lib/Acme.cpp", range: { start, end: start } };
const use = { location, role: "pattern", text: "MergeRotations", isGuess: false };

test("a row has the role, the name and the line, counted from 1", () => {
  const expected = { label: "pattern", description: "MergeRotations", detail: "Acme.cpp:7", location };
  assert.deepEqual(implementationRow(use, "Acme.cpp"), expected);
});

test("a guess says so, with or without a name", () => {
  assert.equal(implementationRow({ ...use, isGuess: true }, "a").description, "MergeRotations (a guess)");
  assert.equal(implementationRow({ ...use, text: "", isGuess: true }, "a").description, "(a guess)");
});

test("an example takes one line, and neither it nor its path becomes an icon", () => {
  const { label, detail } = exampleRow({ ...use, text: 'acme.loop {\r\n  acme.say "$(bug)"\n}' }, "$(bug).mlir");
  assert.equal(label, 'acme.loop { acme.say "$\u200b(bug)" }');
  assert.equal(detail, "$\u200b(bug).mlir:7");
});

test("a test is listed by its name, then its place", () => {
  assert.deepEqual(testRow(use, "test/a.mlir"), { label: "a.mlir", description: "test/a.mlir:7", location });
});
