import assert from "node:assert/strict";
import { test } from "node:test";
import { editBetween, offsetAfter, TrackedRange } from "../../src/preview/trackedRange";

type Replacement = [offset: number, length: number, text: string];

/** `«` and `»` mark the range. `expected` has no marks when the range is gone. */
function check(marked: string, replacements: Replacement[], expected: string): void {
  let text = marked.replace(/[«»]/g, "");
  const range = new TrackedRange({ start: marked.indexOf("«"), end: marked.indexOf("»") - 1 }, text);
  for (const [rangeOffset, rangeLength, inserted] of replacements) {
    range.follow({ rangeOffset, rangeLength, text: inserted });
    text = text.slice(0, rangeOffset) + inserted + text.slice(rangeOffset + rangeLength);
  }
  const span = range.current;
  const actual = span
    ? `${text.slice(0, span.start)}«${text.slice(span.start, span.end)}»${text.slice(span.end)}`
    : text;
  assert.equal(actual, expected);
}

test("an edit before a selection moves it", () => check("ab «op» c", [[0, 2, "x"]], "x «op» c"));
test("an edit after a selection leaves it", () => check("a «op» c", [[5, 1, "xyz"]], "a «op» xyz"));
test("an edit inside a selection resizes it", () => check("a «op» c", [[3, 0, "xy"]], "a «oxyp» c"));
test("text typed at the start stays outside", () => check("«op»", [[0, 0, "x\n"]], "x\n«op»"));
test("text typed at the end stays outside", () => check("«op»", [[2, 0, "\nx"]], "«op»\nx"));
test("a deletion across the start trims it", () => check("ab«cde»f", [[1, 2, ""]], "a«de»f"));
test("a deletion across the end trims it", () => check("a«bcd»ef", [[3, 2, ""]], "a«bc»f"));
test("a replaced selection covers the new text", () => check("a «op» c", [[2, 2, "call"]], "a «call» c"));
test("a deleted selection is gone", () => check("a\n«op»\nc", [[2, 3, ""]], "a\nc"));

test("undo brings a deleted selection back", () => {
  const cut: Replacement = [2, 2, ""];
  check("a «op» c", [cut, [2, 0, "op"]], "a «op» c");
});

test("a cursor at the start of a line moves down with it", () => check("a\n«»op", [[2, 0, "\n"]], "a\n\n«»op"));
test("a cursor at the end of a line stays on it", () => check("op«»\nb", [[2, 0, "\nnew"]], "op«»\nnew\nb"));
test("a cursor outlives the character beside it", () => check("o«»pq", [[1, 1, ""]], "o«»q"));
test("a cursor in an empty document stays valid", () => check("«»", [[0, 0, "op"]], "op«»"));

test("the edit between two texts leaves out what they share", () => {
  assert.deepEqual(editBetween("a b c", "a xy c"), { rangeOffset: 2, rangeLength: 1, text: "xy" });
  assert.deepEqual(editBetween("aa", "aaa"), { rangeOffset: 2, rangeLength: 0, text: "a" });
});

test("an offset moves with the edits before it, and stays inside the one that holds it", () => {
  const edits = [
    { rangeOffset: 0, rangeLength: 0, text: "  " },
    { rangeOffset: 4, rangeLength: 5, text: "%n" },
  ];
  assert.deepEqual(
    [0, 1, 4, 5, 8, 9, 12].map((offset) => offsetAfter(edits, offset)),
    [0, 3, 6, 7, 8, 8, 11],
  );
});
