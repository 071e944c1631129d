import assert from "node:assert/strict";
import { test } from "node:test";
import { namedPrograms } from "../../src/trust/namedPrograms";

test("settings may have comments and trailing commas", () => {
  const text =
    '{ // ours\n "mlird.optTool": "acme-opt", "mlird.passPlugins": ["a.so", "b.so",], "mlird.chip": "gfx942", }';
  assert.deepEqual(namedPrograms(text), ["acme-opt", "a.so", "b.so"]);
});

test("an interpreter is a program", () => {
  assert.deepEqual(namedPrograms('{ "mlird.python": ".venv/bin/python" }'), [".venv/bin/python"]);
});

test("a workspace file has its settings in a section", () => {
  assert.deepEqual(namedPrograms('{ "settings": { "mlird.path": "./mlird" } }', "settings"), ["./mlird"]);
  assert.deepEqual(namedPrograms('{ "folders": [] }', "settings"), []);
});

test("empty, mistyped and broken settings name nothing", () => {
  for (const text of ["", "null", "[1", '{ "mlird.optTool": "" }', '{ "mlird.dialectPlugins": [7, {}] }']) {
    assert.deepEqual(namedPrograms(text), [], text);
  }
});
