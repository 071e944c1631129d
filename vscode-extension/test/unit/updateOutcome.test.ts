import assert from "node:assert/strict";
import { test } from "node:test";
import { lineAfter, summaryOf } from "../../src/lit/updateOutcome";

const untouched = { updated: 0, remarks: [] };
const mended = { updated: 2, remarks: [] };
const left = { updated: 1, remarks: [{ uri: "a", line: 0, message: "CHECK-NOT fails\nwhere" }] };
const refused = { updated: 0, remarks: [{ uri: "b", message: "no acme-opt" }] };

test("the summary of one file gives the reason for what was left", () => {
  assert.equal(summaryOf([untouched], 1), "No CHECK line needs an update.");
  assert.equal(summaryOf([mended], 1), "Updated 2 CHECK lines.");
  assert.equal(summaryOf([left], 1), "Updated 1 CHECK line. Left 1 failing line for you to judge: CHECK-NOT fails");
  assert.equal(summaryOf([refused], 1), "Could not update the file: no acme-opt");
});

test("the summary of a folder counts lines and files", () => {
  assert.equal(
    summaryOf([untouched, mended, left, refused], 4),
    "Updated 3 CHECK lines in 2 files. Left 1 failing line for you to judge. Could not update 1 file.",
  );
  assert.match(summaryOf([], 0), /no test here/);
});

test("a cancelled update does not claim that all is well", () => {
  assert.equal(summaryOf([untouched], 3), "Cancelled after 1 of 3 files.");
});

test("a line moves with the lines that are added and removed above it", () => {
  const edit = (from: number, to: number, newText: string) => ({
    range: { start: { line: from }, end: { line: to, character: 0 } },
    newText,
  });
  const edits = [edit(1, 2, "a\nb\nc\n"), edit(4, 5, "")];
  assert.deepEqual(
    [0, 2, 3, 5].map((line) => lineAfter(edits, line)),
    [0, 4, 5, 6],
  );
});
