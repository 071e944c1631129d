import assert from "node:assert/strict";
import { test } from "node:test";
import { describeResult, describeSource } from "../../src/lanes/webview/words";

const map = {
  sources: [0, 0, 0, null, 0, null, 1],
  otherwise: [null, null, null, "zero" as const, null, "old" as const, null],
};

test("says what a lane gets", () => {
  assert.deepEqual(
    [0, 1, 3, 5].map((lane) => describeResult(map, lane)),
    ["Lane 0 reads itself.", "Lane 1 reads lane 0.", "Lane 3 gets zero.", "Lane 5 keeps the old value."],
  );
});

test("says who reads a lane", () => {
  assert.deepEqual(
    [0, 1, 2].map((lane) => describeSource(map, lane)),
    ["Lane 0 is read by lanes 0–2, 4.", "Lane 1 is read by lane 6.", "No lane reads lane 2."],
  );
});
