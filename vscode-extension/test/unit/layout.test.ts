import assert from "node:assert/strict";
import { test } from "node:test";
import { rowForDiffs } from "../../src/preview/layout";

test("a single group gets a row below it", () => {
  const { column, layout } = rowForDiffs({ orientation: 0, groups: [{}] }, 1);
  assert.deepEqual([column, layout?.orientation, layout?.groups.length], [2, 1, 2]);
});

test("columns stay as they are, above the new row", () => {
  const groups = [{ size: 300 }, { size: 700 }];
  const { column, layout } = rowForDiffs({ orientation: 0, groups }, 1);
  assert.equal(column, 3);
  assert.deepEqual(layout?.groups[0]?.groups, groups);
});

test("a row of the whole width is used, unless it has the source", () => {
  const layout = { orientation: 1, groups: [{ groups: [{}, {}] }, {}] };
  assert.deepEqual(rowForDiffs(layout, 1), { column: 3 });
  assert.equal(rowForDiffs(layout, 3).column, 4);
});
