import assert from "node:assert/strict";
import { test } from "node:test";
import { oneAtATime } from "../../src/oneAtATime";

test("calls during a run cause one more run after it", async () => {
  const events: string[] = [];
  const run = oneAtATime(async () => {
    events.push("start");
    await Promise.resolve();
    events.push("end");
  });
  await Promise.all([run(), run(), run()]);
  assert.deepEqual(events, ["start", "end", "start", "end"]);
});

test("a failure does not block later runs", async () => {
  const run = oneAtATime(() => Promise.reject(new Error("failed")));
  await assert.rejects(run());
  await assert.rejects(run());
});
