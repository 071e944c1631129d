import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { inParallel } from "../../src/inParallel";

test("each item is done once, and no more at a time than allowed", async () => {
  const started: number[] = [];
  let running = 0;
  let most = 0;
  const work = async (item: number) => {
    started.push(item);
    most = Math.max(most, ++running);
    await setImmediate();
    running--;
  };
  await inParallel([1, 2, 3, 4, 5], { isCancellationRequested: false }, work, 2);
  assert.deepEqual({ started, most, running }, { started: [1, 2, 3, 4, 5], most: 2, running: 0 });
});

test("cancelling lets the running work end, and starts no more", async () => {
  const token = { isCancellationRequested: false };
  const ended: number[] = [];
  const work = async (item: number) => {
    await setImmediate();
    token.isCancellationRequested = true;
    ended.push(item);
  };
  await inParallel([1, 2, 3, 4], token, work, 2);
  assert.deepEqual(ended, [1, 2]);
});
