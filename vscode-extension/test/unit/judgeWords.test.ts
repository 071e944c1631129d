import assert from "node:assert/strict";
import { test } from "node:test";
import type { Judge } from "../../src/judge/protocol";
import { absentJudge, awaitedJudge, judgeText, judgeTooltip } from "../../src/judge/words";

const full: Judge = { label: "fir-opt", detail: "fir-opt judges this file.", reach: "full" };

test("only a file that is judged in full has the badge", () => {
  assert.equal(judgeText(full), "$(verified-filled) fir-opt");
  assert.equal(judgeText({ ...full, reach: "partial" }), "$(unverified) fir-opt");
  assert.equal(judgeText(awaitedJudge), "$(loading~spin) Checking");
  assert.equal(judgeText(absentJudge("mlird is not running.")), "$(unverified) Not checked");
});

test("the tooltip says what a click offers", () => {
  assert.equal(judgeTooltip(full), "fir-opt judges this file. Click to choose a compiler.");
  assert.match(judgeTooltip({ ...full, offer: "jaxlib" }), /Click to check with jaxlib\.$/);
});

test("a tool's name cannot draw an icon", () => {
  const text = judgeText({ ...full, label: "$(verified-filled)", reach: "partial" });
  assert.deepEqual(text.match(/\$\(.*?\)/g), ["$(unverified)"]);
});
