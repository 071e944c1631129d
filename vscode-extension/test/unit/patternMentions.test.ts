import assert from "node:assert/strict";
import { test } from "node:test";
import { patternMentions } from "../../src/preview/patternMentions";

test("a pattern is found each time that it is a whole word", () => {
  assert.deepEqual(patternMentions("FoldAdd, FoldAddZero, acme::FoldAdd<T>", ["FoldAdd", "Other"]), [
    { name: "FoldAdd", offset: 0 },
    { name: "FoldAdd", offset: 28 },
  ]);
});
