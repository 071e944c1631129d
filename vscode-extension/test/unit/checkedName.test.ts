import assert from "node:assert/strict";
import { test } from "node:test";
import { endsInCheckedName } from "../../src/lit/checkedName";

test("a dialect's dot in a directive starts a name", () => {
  for (const line of ["// CHECK: acme.", "  // GFX9-NEXT: %[[A:.*]] = acme.wave.", "//CHECK{LITERAL}: x : !acme."]) {
    assert.equal(endsInCheckedName(line), true, line);
  }
});

test("prose, RUN lines, numbers, values and regular expressions do not", () => {
  const lines = ["// The end.", "// Note: done.", "// RUN: cat a.", "// CHECK: 1.", "// CHECK: %a.", "// CHECK: {{."];
  for (const line of lines) assert.equal(endsInCheckedName(line), false, line);
});
