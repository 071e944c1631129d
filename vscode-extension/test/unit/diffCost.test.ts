import assert from "node:assert/strict";
import { test } from "node:test";
import { isTooCostlyToDiff } from "../../src/preview/diffCost";

const text = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");
const add = (n: number) => `%${n + 1} = arith.addi %${n}, %${n} : i32`;
const extract = (n: number) => `%${n} = llvm.extractvalue %descriptor[1] : !llvm.struct<(ptr, ptr, i64)>`;

test("only a long run of new text is too costly", () => {
  assert.equal(isTooCostlyToDiff(text(10, add), text(500, extract)), true);
  assert.equal(isTooCostlyToDiff(text(10, add), text(50, extract)), false);
  assert.equal(isTooCostlyToDiff("", ""), false);
});

test("scattered changes and renumbered values keep their diff", () => {
  const scattered = text(5000, (n) => (n % 10 ? add(n) : extract(n)));
  assert.equal(isTooCostlyToDiff(text(5000, add), scattered), false);
  const product = (offset: number) => text(1000, (n) => `%${n + offset} = arith.muli %x${n}, %x${n} : i32`);
  assert.equal(isTooCostlyToDiff(product(0), product(1)), false);
});
